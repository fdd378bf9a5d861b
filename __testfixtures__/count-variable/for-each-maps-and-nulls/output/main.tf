resource "terraform_data" "a" {}

module "it" {
  source = "./modules/it"

  routes = { west = terraform_data.a.id, east = sensitive("x") }
}

moved {
  from = module.it.terraform_data.route[0]
  to   = module.it.terraform_data.route["east"]
}

moved {
  from = module.it.terraform_data.route[1]
  to   = module.it.terraform_data.route["west"]
}

module "other" {
  source = "./modules/it"

  routes = {}
  items  = ["a"]
}

moved {
  from = module.other.terraform_data.item[0]
  to   = module.other.terraform_data.item["a"]
}
