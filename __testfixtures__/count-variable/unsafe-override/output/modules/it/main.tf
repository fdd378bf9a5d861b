variable "item_count" {
  type    = number
  default = null

  validation {
    condition     = var.item_count == null ? true : var.item_count < 5
    error_message = "Four at most."
  }
}

locals {
  item_count = var.item_count != null ? var.item_count : length(var.items)
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = local.item_count

  input = var.items[count.index]
}

output "last" {
  value = local.item_count - 1
}

variable "rule_count" {
  type    = number
  default = null
}

variable "rules" {
  type    = list(string)
  default = null
}

resource "terraform_data" "rule" {
  count = (var.rule_count != null ? var.rule_count : (var.rules == null ? 0 : length(var.rules))) * 2
}
