variable "items" {
  type    = list(string)
  default = []
}

resource "terraform_data" "item" {
  count = var.items == null ? 0 : length(var.items)

  input = var.items[count.index]
}

variable "rules" {
  type     = list(string)
  default  = []
  nullable = false
}

resource "terraform_data" "rule" {
  count = length(var.rules)

  input = var.rules[count.index]
}

output "any" {
  value = (var.items == null ? 0 : length(var.items)) > 0
}
