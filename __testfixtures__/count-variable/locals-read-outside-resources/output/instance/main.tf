locals {
  stage = "prod"
}

module "dns" {
  source  = "../modules/dns"
  records = ["a", "b"]
}

resource "null_resource" "a" {
  provider = null.by_stage[local.stage]
}
