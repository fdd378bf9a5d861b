module "it" {
  source = "./modules/it"

  item_count = 2
  items      = ["z", "a"]
}

output "all" {
  value = module.it.all
}
