terraform {
  required_version = ">= 1.6"
}

resource "terraform_data" "ip" {
  count = 2
  input = "10.0.0.${count.index}"
}

module "site" {
  source = "./site"

  tag_count = 2
  tags      = { zone = terraform_data.ip[0].id, app = "shop" }

  node_count = 2
  public_ips = flatten([terraform_data.ip[*].output])
  hostnames  = ["web", "db"]

  num_users = 2
  users     = ["zoe", "yan"]
}

output "ids" {
  value = module.site.ids
}
