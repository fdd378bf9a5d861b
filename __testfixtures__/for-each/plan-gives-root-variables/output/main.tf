variable "sites" {
  type = map(list(string))
}

module "site" {
  source   = "./modules/site"
  for_each = var.sites

  hosts = concat(["www"], [for host in each.value : lower(host)])
}

moved {
  from = module.site["blog"].terraform_data.certificate[0]
  to   = module.site["blog"].terraform_data.certificate["www"]
}

moved {
  from = module.site["shop"].terraform_data.certificate[0]
  to   = module.site["shop"].terraform_data.certificate["www"]
}

moved {
  from = module.site["shop"].terraform_data.certificate[1]
  to   = module.site["shop"].terraform_data.certificate["pay"]
}

moved {
  from = module.site["shop"].terraform_data.certificate[2]
  to   = module.site["shop"].terraform_data.certificate["cdn"]
}

moved {
  from = module.site["preview"].terraform_data.certificate[0]
  to   = module.site["preview"].terraform_data.certificate["www"]
}

moved {
  from = module.site["preview"].terraform_data.certificate[1]
  to   = module.site["preview"].terraform_data.certificate["cdn"]
}
