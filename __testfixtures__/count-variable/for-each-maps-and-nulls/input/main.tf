resource "terraform_data" "a" {}

module "it" {
  source = "./modules/it"

  route_count = 2
  routes      = { west = terraform_data.a.id, east = sensitive("x") }
}

module "other" {
  source = "./modules/it"

  route_count = 0
  routes      = {}
  item_count  = 1
  items       = ["a"]
}
