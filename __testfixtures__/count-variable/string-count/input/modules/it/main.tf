variable "item_count" {
  type = string
}

variable "items" {
  type = list(string)
}

locals {
  total = var.item_count
  last  = var.item_count - 1
}

resource "terraform_data" "item" {
  count = var.item_count

  input = ["of ${var.item_count}", var.item_count == "2", local.last]
}

output "total" {
  value = local.total
}
