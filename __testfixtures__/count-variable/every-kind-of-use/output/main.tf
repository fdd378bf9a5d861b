module "it" {
  source = "./modules/it"

  routes = { a = "x", b = "y" }
  rules  = ["a"]
}
