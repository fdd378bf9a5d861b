provider "null" {}

provider "null" {
  alias = "other"
}

resource "null_resource" "aliased" {
  provider = null.other

  triggers = { a = "x" }
}

data "null_data_source" "aliased" {
  provider = null.other

  inputs = { a = "x" }
}

module "passed" {
  source = "./modules/passed"

  providers = {
    null       = null
    null.extra = null.other
  }
}

module "own" {
  source = "./modules/own"
}
