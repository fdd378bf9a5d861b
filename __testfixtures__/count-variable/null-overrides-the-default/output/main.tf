module "it" {
  source = "./modules/it"

  items = null
  rules = null
}
