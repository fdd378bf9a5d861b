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

locals {
  whole_resource = nonsensitive(sensitive("seed ${md5(jsonencode(null_resource.seed))}"))

  coalesced = nonsensitive(sensitive("host ${coalesce(local.database, local.database).host}"))

  only_one = nonsensitive(sensitive("host ${one([local.database]).host}"))

  shallow = { for key, value in nonsensitive(sensitive(local.database)) : key => nonsensitive(sensitive("value ${value}")) }

  unmarked = "${element([local.database], 0).host}: ${length(local.database)} settings, ${join(",", [for name, _ in local.database : name])}"
}

module "client" {
  source   = "./client"
  settings = local.database
}

resource "terraform_data" "texts" {
  input = [
    local.whole_resource,
    local.coalesced,
    local.only_one,
    local.unmarked,
    local.shallow["password"],
    module.client.address,
  ]
}
