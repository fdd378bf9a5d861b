module "outer" {
  source = "./modules/outer"

  item_count = 1
  items      = ["a", "b"]
}
