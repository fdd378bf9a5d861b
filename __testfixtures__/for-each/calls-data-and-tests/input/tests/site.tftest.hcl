run "all" {
  assert {
    condition     = length(module.site[1].ids) == 2
    error_message = "A host is missing."
  }
}
