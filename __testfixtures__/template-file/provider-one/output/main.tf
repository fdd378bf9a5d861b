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

locals {
  spliced = replace("etcd.${var.domain}", "$$", "$")

  signs = templatefile("${path.module}/signs.sh", { name = "you" })
}
