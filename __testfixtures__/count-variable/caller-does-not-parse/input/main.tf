module "it" {
  source = "./modules/it"

  item_count = 2
  items = ["a", "b"]
}
