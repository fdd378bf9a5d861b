variable "item_count" {
  type    = number
  default = null
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "this" {
  count = var.item_count != null ? var.item_count : length(var.items)

  input = var.items[count.index]
}
