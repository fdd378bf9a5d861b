module "it" {
  source = "./modules/it"

  item_count = 0
  items      = null
  rule_count = 0
  rules      = null
}
