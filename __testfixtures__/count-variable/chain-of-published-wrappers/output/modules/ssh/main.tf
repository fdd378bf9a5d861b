variable "rule_count" {
  type    = number
  default = null
}

variable "rules" {
  type = list(string)
}

module "it" {
  source = "../.."

  item_count = (var.rule_count != null ? var.rule_count : length(var.rules)) + 1
  items      = concat(var.rules, ["ssh"])
}
