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

variable "rules" {
  type = list(string)

  validation {
    condition     = length(var.rules) == null ? true : length(var.rules) < 3
    error_message = "Two at most."
  }
}

resource "terraform_data" "rule" {
  count = length(var.rules)
}
