terraform {
  required_version = ">= 1.9"
}

resource "terraform_data" "once" {}

moved {
  from = null_resource.once
  to   = terraform_data.once
}
