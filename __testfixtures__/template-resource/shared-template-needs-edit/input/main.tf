resource "template_file" "own" {
  template = file("${path.module}/own.tpl")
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
