terraform {
  required_version = ">= 1.6"
}

module "dns" {
  source  = "../modules/dns"
  records = ["c", "a", "b"]
}

moved {
  from = module.dns.terraform_data.record[0]
  to   = module.dns.terraform_data.record["c"]
}

moved {
  from = module.dns.terraform_data.record[1]
  to   = module.dns.terraform_data.record["a"]
}

moved {
  from = module.dns.terraform_data.record[2]
  to   = module.dns.terraform_data.record["b"]
}
