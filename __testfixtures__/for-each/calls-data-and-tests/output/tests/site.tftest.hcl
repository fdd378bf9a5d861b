run "all" {
  assert {
    condition     = length(module.site[local.files[1]].ids) == 2
    error_message = "A host is missing."
  }
}
