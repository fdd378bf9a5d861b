variable "routes_length" {
  type = number
}

variable "routes" {
  type = map(string)
}

variable "rules_len" {
  default = 0
}

variable "rules" {
  type = list(string)
}

locals {
  rules = var.rules_len == 0 ? length(var.rules) : var.rules_len
}

resource "terraform_data" "route" {
  count = var.routes_length

  input = "${element(keys(var.routes), count.index)} of ${var.routes_length}"
}

module "rule" {
  source = "../empty"
  count  = local.rules
}

output "ids" {
  value = slice(terraform_data.route[*].id, 0, var.routes_length)
}
