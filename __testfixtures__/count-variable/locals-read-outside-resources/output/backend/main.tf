terraform {
  backend "local" {
    path = "${local.stage}.tfstate"
  }
}

locals {
  stage = "prod"
}

module "dns" {
  source  = "../modules/dns"
  records = ["a", "b"]
}
