resource "terraform_data" "a" {}

resource "terraform_data" "b" {}

resource "random_shuffle" "zones" {
  input = ["a", "b"]
}

data "aws_subnets" "all" {}

module "vpc" {
  source = "terraform-aws-modules/vpc/aws"
}

module "it" {
  source = "./modules/it"

  computed_count = 2
  computeds      = random_shuffle.zones.result

  compacted_count = 2
  compacteds      = compact([terraform_data.a.id, terraform_data.b.id])

  tried_count = 2
  trieds      = try([terraform_data.a.id, terraform_data.b.id], [])

  filtered_count = 2
  filtereds      = [for id in [terraform_data.a.id, terraform_data.b.id] : id if id != null]

  chosen_count = 2
  chosens      = terraform_data.a.id != "" ? [terraform_data.a.id, terraform_data.b.id] : []

  found_count = 2
  founds      = data.aws_subnets.all.ids

  remote_count = 2
  remotes      = module.vpc.subnet_ids
}
