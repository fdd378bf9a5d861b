provider "null" {}

run "zones" {
  assert {
    condition     = null_resource.zone["a"].triggers == tomap({ zone = "a" })
    error_message = "The zone is wrong."
  }
}
