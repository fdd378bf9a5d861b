module "first" {
  source = "./modules/it"

  items = ["a", "b"]
}

module "second" {
  source = "./modules/it"

  items = module.first.ids
}
