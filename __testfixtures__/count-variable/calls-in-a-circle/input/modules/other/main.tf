module "it" {
  source = "../it"

  item_count = 2
  items      = ["a", "b"]
}
