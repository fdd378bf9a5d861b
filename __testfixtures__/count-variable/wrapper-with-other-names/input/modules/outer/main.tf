variable "how_many" {}

variable "peers" {}

module "it" {
  source = "../it"

  item_count = var.how_many
  items      = var.peers
}
