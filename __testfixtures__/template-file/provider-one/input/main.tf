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
