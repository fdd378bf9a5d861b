variable "regions" {
  type = list(string)
}

locals {
  zones = ["b", "a"]
}

resource "null_resource" "zone" {
  count = length(local.zones)

  triggers = { zone = local.zones[count.index] }
}

resource "null_resource" "region" {
  count = length(var.regions)

  triggers = { region = var.regions[count.index] }
}
