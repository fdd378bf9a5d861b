resource "terraform_data" "extra" {
}

moved {
  from = null_resource.extra
  to   = terraform_data.extra
}
