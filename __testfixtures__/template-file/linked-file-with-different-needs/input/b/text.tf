data "template_file" "text" {
  template = file("${path.module}/text.tpl")
}
