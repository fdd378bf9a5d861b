resource "terraform_data" "own" {}

moved {
  from = null_resource.own
  to   = terraform_data.own
}
