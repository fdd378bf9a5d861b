terraform {
  backend "local" {
    path = "${local.stage}.tfstate"
  }
}

locals {
  stage = "prod"
  sizes = { prod = 2, dev = 1 }
}

module "dns" {
  source            = "../modules/dns"
  number_of_records = local.sizes[local.stage]
  records           = ["a", "b"]
}
