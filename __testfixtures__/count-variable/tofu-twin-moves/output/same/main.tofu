terraform {
  required_version = ">= 1.6"
}

module "dns" {
  source  = "../modules/dns"
  records = ["a", "b"]
}

moved {
  from = module.dns.terraform_data.record[0]
  to   = module.dns.terraform_data.record["a"]
}

moved {
  from = module.dns.terraform_data.record[1]
  to   = module.dns.terraform_data.record["b"]
}
