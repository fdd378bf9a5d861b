variable "item_count" {
  type = number
}

variable "items" {
  type = list(string)
}

variable "hosts" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = var.item_count

  input = [var.items[count.index], var.hosts[count.index]]
}
