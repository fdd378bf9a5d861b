provider "template" {
  version = "~> 1.0"
}

locals {
  same = "hello you"
}

data "template_file" "different" {
  template = file("${path.module}/price.tpl")
  vars     = { total = 5 }
}

variable "domain" {}

data "template_file" "spliced" {
  template = "etcd.${var.domain}"
}

locals {
  signs = templatefile("${path.module}/signs.sh", { name = "you" })
}
