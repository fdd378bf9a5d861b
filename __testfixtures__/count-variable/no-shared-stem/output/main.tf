variable "nodes" {
  default = 2
}

resource "terraform_data" "host" {
  count = var.nodes
}

module "it" {
  source = "./modules/it"

  hostnames = terraform_data.host[*].id
}
