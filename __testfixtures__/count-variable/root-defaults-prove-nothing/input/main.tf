variable "n" {
  default = 2
}

variable "names" {
  default = ["a", "b"]
}

module "it" {
  source = "./modules/it"

  item_count = var.n
  items      = var.names
}
