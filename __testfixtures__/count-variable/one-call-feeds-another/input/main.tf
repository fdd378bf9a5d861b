module "first" {
  source = "./modules/it"

  item_count = 2
  items      = ["a", "b"]
}

module "second" {
  source = "./modules/it"

  item_count = 2
  items      = module.first.ids
}
