variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = length(var.items)

  input = var.items[count.index]
}

variable "rules" {
  type = list(string)
}

resource "terraform_data" "rule" {
  count = length(var.rules)

  input = var.rules[count.index]
}

output "rules" {
  value = length(var.rules)
}
