variable "item_count" {
  type = number
}

variable "items" {
  type      = list(string)
  ephemeral = true
}

resource "terraform_data" "item" {
  count = var.item_count
}
