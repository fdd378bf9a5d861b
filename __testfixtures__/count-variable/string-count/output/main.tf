module "it" {
  source = "./modules/it"

  items = ["a", "b"]
}

output "all" {
  value = module.it
}
