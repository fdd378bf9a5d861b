module "it" {
  source = "./modules/it"

  item_count = 2
  items      = ["a", "b"]
}

module "a" {
  source = "./modules/a"

  item_count = 2
  items      = ["a", "b"]
}

module "b" {
  source = "./modules/b"

  item_count = 1
  items      = ["a", "b"]
}
