module "a" {
  source = "./modules/a"

  item_count = 2
  items      = ["a", "b"]
}

module "b" {
  source = "./modules/b"

  item_count = 2
  items      = ["a", "b"]
}
