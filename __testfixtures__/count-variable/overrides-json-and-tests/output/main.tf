module "it" {
  source = "./modules/it"

  items = ["a", "b"]
}
