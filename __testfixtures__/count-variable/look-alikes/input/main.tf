module "it" {
  source = "./modules/it"
}
