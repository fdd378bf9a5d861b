module "c" {
  source = "../../modules/c"

  item_count = 2
  items      = ["a", "b"]
}
