variable "copies" {
  default = 1
}

module "it" {
  source = "./modules/it"

  item_count = 2
  items      = ["a", "b"]
  rule_count = 2
  rules      = ["a", "b"]
  port_count = 2
  ports      = ["a", "b"]
}

module "open" {
  source = "./modules/open"

  count = var.copies

  item_count = 2
  items      = ["a", "b"]
}
