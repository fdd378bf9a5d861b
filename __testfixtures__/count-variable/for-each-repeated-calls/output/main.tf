module "counted" {
  source = "./modules/it"

  count = 2

  items = ["n${count.index}"]
}

moved {
  from = module.counted[0].terraform_data.item[0]
  to   = module.counted[0].terraform_data.item["n0"]
}

moved {
  from = module.counted[1].terraform_data.item[0]
  to   = module.counted[1].terraform_data.item["n1"]
}

module "keyed" {
  source = "./modules/it"

  for_each = toset(["x"])

  items = ["", "$${odd} \"key\""]
}

moved {
  from = module.keyed["x"].terraform_data.item[0]
  to   = module.keyed["x"].terraform_data.item[""]
}

moved {
  from = module.keyed["x"].terraform_data.item[1]
  to   = module.keyed["x"].terraform_data.item["$${odd} \"key\""]
}

module "one" {
  source = "./modules/fixed"
}

module "two" {
  source = "./modules/fixed"
}
