run "zones" {
  assert {
    condition     = tomap(terraform_data.zone["a"].triggers_replace) == tomap({ zone = "a" })
    error_message = "The zone is wrong."
  }
}
