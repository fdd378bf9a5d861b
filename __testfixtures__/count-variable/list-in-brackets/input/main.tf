resource "terraform_data" "node" {
  count = 3
}

module "it" {
  source = "./modules/it"

  item_count = 3
  items = ["${terraform_data.node.*.id}"]
}
