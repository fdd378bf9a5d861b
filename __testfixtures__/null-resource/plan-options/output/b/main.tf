resource "terraform_data" "job" {}

moved {
  from = null_resource.job
  to   = terraform_data.job
}
