terraform {
  required_version = ">= 1.10"
}

moved {
  from = null_resource.a
  to   = terraform_data.a
}

moved {
  from = null_resource.b
  to   = terraform_data.b
}
