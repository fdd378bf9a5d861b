module "it" {
  source = "./modules/it"

  items = ["a"]
}

moved {
  from = module.it.terraform_data.item[0]
  to   = module.it.terraform_data.item["a"]
}
