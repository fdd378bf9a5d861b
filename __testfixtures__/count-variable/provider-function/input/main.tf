module "it" {
  source = "./it"

  item_count = 2
  items      = provider::acme::zones("eu")
}
