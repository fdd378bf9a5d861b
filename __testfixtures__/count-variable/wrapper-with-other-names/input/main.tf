locals {
  how_many = 2
}

module "outer" {
  source = "./modules/outer"

  how_many = local.how_many
  peers    = ["a", "b"]
}
