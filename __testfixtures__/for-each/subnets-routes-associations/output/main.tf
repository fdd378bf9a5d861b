locals {
  zones  = ["north-c", "north-a", "north-b"]
  labels = ["blue", "green", "grey"]
}

resource "terraform_data" "gateway" {
  count = 2
}

resource "terraform_data" "subnet" {
  for_each = { for i, zone in local.zones : zone => i }

  triggers_replace = [each.key, cidrsubnet("10.8.0.0/16", 8, each.value)]
  input            = "${local.labels[each.value]}-${each.value + 1}"
}

moved {
  from = terraform_data.subnet[0]
  to   = terraform_data.subnet["north-c"]
}

moved {
  from = terraform_data.subnet[1]
  to   = terraform_data.subnet["north-a"]
}

moved {
  from = terraform_data.subnet[2]
  to   = terraform_data.subnet["north-b"]
}

resource "terraform_data" "route_table" {
  for_each = { for i, zone in local.zones : zone => i if length(terraform_data.subnet) > 0 }

  triggers_replace = element(terraform_data.gateway[*].id, each.value)
}

moved {
  from = terraform_data.route_table[0]
  to   = terraform_data.route_table["north-c"]
}

moved {
  from = terraform_data.route_table[1]
  to   = terraform_data.route_table["north-a"]
}

moved {
  from = terraform_data.route_table[2]
  to   = terraform_data.route_table["north-b"]
}

resource "terraform_data" "association" {
  for_each = toset(local.zones)

  triggers_replace = [terraform_data.subnet[each.key].id, terraform_data.route_table[each.key].id]

  lifecycle {
    replace_triggered_by = [terraform_data.route_table[each.key]]
  }
}

moved {
  from = terraform_data.association[0]
  to   = terraform_data.association["north-c"]
}

moved {
  from = terraform_data.association[1]
  to   = terraform_data.association["north-a"]
}

moved {
  from = terraform_data.association[2]
  to   = terraform_data.association["north-b"]
}

output "subnet_ids" {
  value = [for zone in local.zones : terraform_data.subnet[zone].id]
}
