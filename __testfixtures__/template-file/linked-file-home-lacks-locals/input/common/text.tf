data "template_file" "text" {
  template = file("${path.module}/text.tpl")
  vars     = { size = local.size }
}

output "text" {
  value = data.template_file.text.rendered
}
