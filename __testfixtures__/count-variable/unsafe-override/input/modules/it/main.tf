variable "item_count" {
  type = number

  validation {
    condition     = var.item_count < 5
    error_message = "Four at most."
  }
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = var.item_count

  input = var.items[count.index]
}

output "last" {
  value = var.item_count - 1
}

variable "rule_count" {
  type    = number
  default = 0
}

variable "rules" {
  type    = list(string)
  default = null
}

resource "terraform_data" "rule" {
  count = var.rule_count * 2
}
