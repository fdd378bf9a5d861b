resource "null_resource" "own" {}

data "null_data_source" "settings" {}

module "a" {
  source = "./a"
}

module "b" {
  source = "./b"
}
