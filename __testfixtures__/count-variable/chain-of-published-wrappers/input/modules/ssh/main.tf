variable "rule_count" {
  type = number
}

variable "rules" {
  type = list(string)
}

module "it" {
  source = "../.."

  item_count = var.rule_count + 1
  items      = concat(var.rules, ["ssh"])
}
