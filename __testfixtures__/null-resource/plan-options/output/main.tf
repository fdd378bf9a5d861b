resource "terraform_data" "own" {}

moved {
  from = null_resource.own
  to   = terraform_data.own
}

data "null_data_source" "settings" {}

module "a" {
  source = "./a"
}

module "b" {
  source = "./b"
}
