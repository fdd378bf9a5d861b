locals {
  own = templatefile("${path.module}/own.tpl", {})
}

removed {
  from = template_file.own

  lifecycle {
    destroy = false
  }
}

resource "template_file" "a" {
  template = file("${path.module}/shared.tpl")
}

resource "template_file" "b" {
  template = file("${path.module}/shared.tpl")

  lifecycle {
    prevent_destroy = true
  }
}
