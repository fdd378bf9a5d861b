variable "item_count" {
  type = number
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "this" {
  count = var.item_count

  input = var.items[count.index]
}
