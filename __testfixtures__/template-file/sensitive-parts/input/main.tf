variable "password" {
  default   = "example"
  sensitive = true
}

locals {
  database = { host = "db", password = var.password }
}

resource "null_resource" "seed" {
  triggers = { password = var.password }
}

data "template_file" "whole_resource" {
  template = "seed $${seed}"
  vars     = { seed = md5(jsonencode(null_resource.seed)) }
}

data "template_file" "coalesced" {
  template = "host $${host}"
  vars     = { host = coalesce(local.database, local.database).host }
}

data "template_file" "only_one" {
  template = "host $${host}"
  vars     = { host = one([local.database]).host }
}

data "template_file" "shallow" {
  for_each = nonsensitive(sensitive(local.database))
  template = "value $${value}"
  vars     = { value = each.value }
}

data "template_file" "unmarked" {
  template = "$${host}: $${size} settings, $${names}"

  vars = {
    host  = element([local.database], 0).host
    size  = length(local.database)
    names = join(",", [for name, _ in local.database : name])
  }
}

module "client" {
  source   = "./client"
  settings = local.database
}

resource "terraform_data" "texts" {
  input = [
    data.template_file.whole_resource.rendered,
    data.template_file.coalesced.rendered,
    data.template_file.only_one.rendered,
    data.template_file.unmarked.rendered,
    data.template_file.shallow["password"].rendered,
    module.client.address,
  ]
}
