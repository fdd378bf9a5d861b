module "a" {
  source = "./modules/it"

  # The shop.
  items = ["a", "b"]
}

module "b" {
  source = "./modules/it"

  # Mail goes last.
  items = ["a"]
}
