data "template_file" "replaced" {
  template = file("${path.module}/replaced.tpl")
  vars     = { n = 1 }
}

data "template_file" "supplied" {
  template = file("${path.module}/supplied.tpl")
  vars     = { n = 1 }
}
