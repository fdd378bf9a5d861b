provider "template" {
  version = "~> 1.0"
}

data "template_file" "same" {
  template = "hello $${name}"
  vars     = { name = "you" }
}

data "template_file" "different" {
  template = file("${path.module}/price.tpl")
  vars     = { total = 5 }
}

variable "domain" {}

data "template_file" "spliced" {
  template = "etcd.${var.domain}"
}

data "template_file" "signs" {
  template = file("${path.module}/signs.sh")
  vars     = { name = "you" }
}
