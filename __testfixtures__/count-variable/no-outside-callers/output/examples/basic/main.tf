module "top" {
  source = "../.."

  item_count = 2
  items      = ["a", "b"]
}
