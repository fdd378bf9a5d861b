module "a" {
  source = "./modules/it"

  # The shop.
  item_count = 2          # keep in sync
  items      = ["a", "b"] # remember to update item_count
}

module "b" {
  source = "./modules/it"

  item_count = 1

  # Mail goes last.
  # Update item_count when you
  # add an entry.
  items = ["a"]
}
