module "it" {
  source = "../it"

  items = ["a", "b"]
}

moved {
  from = module.it.terraform_data.item[0]
  to   = module.it.terraform_data.item["a"]
}

moved {
  from = module.it.terraform_data.item[1]
  to   = module.it.terraform_data.item["b"]
}
