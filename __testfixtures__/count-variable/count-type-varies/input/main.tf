module "a" {
  source = "./modules/it"

  item_count = 2
  items      = ["a", "b"]
}

module "b" {
  source = "./modules/it"

  item_count = "1"
  items      = ["a"]
}
