module "it" {
  source = "./modules/it"

  items = ["z", "a"]
}

moved {
  from = module.it.terraform_data.item[0]
  to   = module.it.terraform_data.item["z"]
}

moved {
  from = module.it.terraform_data.item[1]
  to   = module.it.terraform_data.item["a"]
}

moved {
  from = module.it.terraform_data.twin[0]
  to   = module.it.terraform_data.twin["z"]
}

moved {
  from = module.it.terraform_data.twin[1]
  to   = module.it.terraform_data.twin["a"]
}

moved {
  from = module.it.module.each[0]
  to   = module.it.module.each["z"]
}

moved {
  from = module.it.module.each[1]
  to   = module.it.module.each["a"]
}

output "all" {
  value = module.it.all
}
