module "it" {
  source = "./modules/it"

  items = sensitive(["a", "b"])
  rules = concat([sensitive("a")], ["b"])
}

output "rules" {
  value = module.it.rules
}
