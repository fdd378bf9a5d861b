terraform {
  required_version = "~> 0.11.7"
}

module "it" {
  source = "./modules/it"

  item_count = 2
  items      = ["a", "b"]
}
