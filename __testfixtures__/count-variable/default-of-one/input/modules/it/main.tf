variable "item_count" {
  default = 1
}

variable "items" {
  default = []
}

resource "terraform_data" "item" {
  count = var.item_count
}
