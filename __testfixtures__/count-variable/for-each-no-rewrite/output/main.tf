variable "copies" {
  default = 1
}

module "it" {
  source = "./modules/it"

  items = ["a", "b"]
  rules = ["a", "b"]
  ports = ["a", "b"]
}

module "open" {
  source = "./modules/open"

  count = var.copies

  items = ["a", "b"]
}
