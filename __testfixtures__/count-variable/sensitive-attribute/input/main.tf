resource "random_password" "key" {
  length = 8
}

module "it" {
  source = "./modules/it"

  item_count = 1
  items      = formatlist("%s!", [random_password.key.result])
}
