variable "routes" {
  type = map(string)
}

resource "terraform_data" "route" {
  for_each = { for i, route in keys(var.routes) : route => i }

  input = each.key
}

variable "items" {
  type    = list(string)
  default = null
}

resource "terraform_data" "item" {
  for_each = toset(var.items == null ? [] : var.items)

  input = each.value
}
