module "it" {
  source = "./modules/it"

  item_count = 3
  items      = ["a", "b"]
}
