module "it" {
  source = "./modules/it"

  hosts = ["a", "b"]
}
