locals {
  size = 2
}

module "dns" {
  source            = "../modules/dns"
  number_of_records = local.size
  records           = ["a", "b"]
}

data "template_file" "region" {
  template = "eu"
}

output "region" {
  value = data.template_file.region.rendered
}
