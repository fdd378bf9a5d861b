data "template_file" "t" {
  # TODO
  template = file("${path.module}/t.tpl")
  vars = {
    x = 1 # TODO: more
  }
}

output "t" {
  value = data.template_file.t.rendered
}
