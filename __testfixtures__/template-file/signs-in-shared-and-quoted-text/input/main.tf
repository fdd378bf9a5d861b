data "template_file" "one" {
  template = file("${path.module}/shared.tpl")
  vars     = { x = "1" }
}

data "template_file" "two" {
  template = file("${path.module}/shared.tpl")
  vars     = { x = data.template_file.one.rendered }
}

data "template_file" "quoted" {
  template = file("${path.module}/quoted.tpl")
  vars     = { x = "1" }
}

output "all" {
  value = [data.template_file.two.rendered, data.template_file.quoted.rendered]
}
