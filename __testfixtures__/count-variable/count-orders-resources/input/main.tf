resource "terraform_data" "gateway" {
  count = 2
}

module "it" {
  source = "./modules/it"

  item_count = length(terraform_data.gateway)
  items      = ["a", "b"]
}
