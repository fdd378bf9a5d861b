resource "terraform_data" "once" {}

moved {
  from = null_resource.once
  to   = terraform_data.once
}
