variable "item_count" {
  type    = number
  default = null

  validation {
    condition     = var.item_count == null ? true : var.item_count < 3
    error_message = "Two at most."
  }
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = coalesce(var.item_count, length(var.items))
}

variable "rule_count" {
  type    = number
  default = null

  validation {
    condition     = var.rule_count == null ? true : var.rule_count < 3
    error_message = "Two at most."
  }
}

variable "rules" {
  type = list(string)
}

resource "terraform_data" "rule" {
  count = coalesce(var.rule_count, length(var.rules))
}
