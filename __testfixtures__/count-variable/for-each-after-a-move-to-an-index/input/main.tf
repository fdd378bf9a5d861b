module "it" {
  source = "./modules/it"

  item_count = 1
  items      = ["a"]
}
