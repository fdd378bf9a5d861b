module "it" {
  source = "./modules/it"

  n     = 2
  hosts = ["a", "b"]
}
