terraform {
  required_version = ">= 0.12"
}

resource "terraform_data" "a" {}

resource "terraform_data" "b" {}

module "it" {
  source = "./modules/it"

  unique_count = 2
  uniques      = [terraform_data.a.id, terraform_data.b.id]

  single_count = 1
  singles      = [terraform_data.a.id]

  splatted_count = 1
  splatteds      = terraform_data.a.id[*]

  sorted_count = 2
  sorteds      = sort([terraform_data.a.id, terraform_data.b.id])

  merged_count = 2
  mergeds      = values(merge({ a = terraform_data.a.id }, { b = terraform_data.b.id }))
}
