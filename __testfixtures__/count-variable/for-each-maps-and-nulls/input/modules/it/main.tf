variable "route_count" {
  type = number
}

variable "routes" {
  type = map(string)
}

resource "terraform_data" "route" {
  count = var.route_count

  input = element(keys(var.routes), count.index)
}

variable "item_count" {
  default = 0
}

variable "items" {
  type    = list(string)
  default = null
}

resource "terraform_data" "item" {
  count = var.item_count

  input = var.items[count.index]
}
