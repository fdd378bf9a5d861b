module "counted" {
  source = "./modules/it"

  count = 2

  item_count = 1
  items      = ["n${count.index}"]
}

module "keyed" {
  source = "./modules/it"

  for_each = toset(["x"])

  item_count = 2
  items      = ["", "$${odd} \"key\""]
}

module "one" {
  source = "./modules/fixed"
}

module "two" {
  source = "./modules/fixed"
}
