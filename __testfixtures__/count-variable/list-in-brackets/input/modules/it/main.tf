variable "item_count" {
  type = number
}

variable "items" {
  type = list(any)
}

resource "terraform_data" "item" {
  count = var.item_count

  input = var.items[count.index]
}
