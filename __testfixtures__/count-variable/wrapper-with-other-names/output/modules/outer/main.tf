variable "peers" {}

module "it" {
  source = "../it"

  items = var.peers
}
