data "template_file" "one" {
  template = file("${path.module}/keys.tpl")
  vars     = { name = "first" }
}

data "template_file" "two" {
  template = file("${path.module}/keys.tpl")
  vars     = { name = data.template_file.one.rendered }
}

output "two" {
  value = data.template_file.two.rendered
}
