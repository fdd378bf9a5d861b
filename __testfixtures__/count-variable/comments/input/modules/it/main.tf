# ---------
# Inputs
# ---------
variable "item_count" {
  type = number
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  # Works around "value of count cannot be computed".
  count = var.item_count
}
