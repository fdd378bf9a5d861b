module "it" {
  source = "./modules/it"

  item_count = 2
  items      = sensitive(["a", "b"])
  rule_count = 2
  rules      = concat([sensitive("a")], ["b"])
}

output "rules" {
  value = module.it.rules
}
