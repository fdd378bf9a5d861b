terraform {
  required_version = ">= 1.6"
}

resource "terraform_data" "ip" {
  count = 2
  input = "10.0.0.${count.index}"
}

module "site" {
  source = "./site"

  tags = { zone = terraform_data.ip[0].id, app = "shop" }

  public_ips = flatten([terraform_data.ip[*].output])
  hostnames  = ["web", "db"]

  users = ["zoe", "yan"]
}

moved {
  from = module.site.terraform_data.tag[0]
  to   = module.site.terraform_data.tag["app"]
}

moved {
  from = module.site.terraform_data.tag[1]
  to   = module.site.terraform_data.tag["zone"]
}

moved {
  from = module.site.terraform_data.label[0]
  to   = module.site.terraform_data.label["app"]
}

moved {
  from = module.site.terraform_data.label[1]
  to   = module.site.terraform_data.label["zone"]
}

moved {
  from = module.site.terraform_data.node[0]
  to   = module.site.terraform_data.node["web"]
}

moved {
  from = module.site.terraform_data.node[1]
  to   = module.site.terraform_data.node["db"]
}

moved {
  from = module.site.terraform_data.user[0]
  to   = module.site.terraform_data.user["yan"]
}

moved {
  from = module.site.terraform_data.user[1]
  to   = module.site.terraform_data.user["zoe"]
}

output "ids" {
  value = module.site.ids
}
