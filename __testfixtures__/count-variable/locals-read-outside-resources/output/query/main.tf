locals {
  size = 2
}

module "dns" {
  source  = "../modules/dns"
  records = ["a", "b"]
}

locals {
  region_rendered = "eu"
}

output "region" {
  value = local.region_rendered
}
