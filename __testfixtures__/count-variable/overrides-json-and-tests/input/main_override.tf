module "it" {
  item_count = 2
}
