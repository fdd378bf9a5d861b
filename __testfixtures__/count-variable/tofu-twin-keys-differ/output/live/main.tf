terraform {
  required_version = ">= 1.6"
}

module "dns" {
  source  = "../modules/dns"
  records = local.names
}
