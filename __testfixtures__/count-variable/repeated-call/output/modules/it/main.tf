variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = length(var.items)

  input = var.items[count.index]
}

variable "rule_count" {
  type = number
}

variable "rules" {
  type = list(string)
}

resource "terraform_data" "rule" {
  count = var.rule_count

  input = var.rules[count.index]
}
