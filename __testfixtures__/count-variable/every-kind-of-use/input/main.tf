module "it" {
  source = "./modules/it"

  routes        = { a = "x", b = "y" }
  rules         = ["a"]
  rules_len     = 1
  routes_length = 2
}
