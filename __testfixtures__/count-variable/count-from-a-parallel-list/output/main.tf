resource "terraform_data" "host" {
  count = 2
}

resource "terraform_data" "address" {
  count = 2
}

module "it" {
  source = "./modules/it"

  items = terraform_data.address[*].id
  hosts = terraform_data.host[*].id
}
