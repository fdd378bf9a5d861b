module "it" {
  source = "./modules/it"

  items = ["a", "b", "c"]
  rules = ["a"]
}
