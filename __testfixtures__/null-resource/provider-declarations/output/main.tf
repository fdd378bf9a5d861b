resource "terraform_data" "aliased" {
  triggers_replace = { a = "x" }
}

moved {
  from = null_resource.aliased
  to   = terraform_data.aliased
}

locals {
  aliased = tomap({ a = "x" })
}

module "passed" {
  source = "./modules/passed"
}

module "own" {
  source = "./modules/own"
}
