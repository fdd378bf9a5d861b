variable "routes" {
  type = map(string)
}

variable "rules" {
  type = list(string)
}

locals {
  rules = length(var.rules)
}

resource "terraform_data" "route" {
  count = length(var.routes)

  input = "${element(keys(var.routes), count.index)} of ${length(var.routes)}"
}

module "rule" {
  source = "../empty"
  count  = local.rules
}

output "ids" {
  value = slice(terraform_data.route[*].id, 0, length(var.routes))
}
