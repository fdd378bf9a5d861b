module "it" {
  source = "./modules/it"

  for_each = { web = { n = 2, ids = ["a", "b"] }, db = { n = 1, ids = ["c"] } }

  item_count = each.value.n
  items      = each.value.ids
  rule_count = 2
  rules      = each.value.ids
}
