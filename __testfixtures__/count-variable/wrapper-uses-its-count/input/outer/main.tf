variable "rule_count" {
  type = number
}

variable "rules" {
  type = list(string)
}

resource "terraform_data" "this" {
  count = var.rule_count

  input = var.rules[count.index]
}

module "it" {
  source = "../it"

  item_count = var.rule_count
  items      = compact(var.rules)
}
