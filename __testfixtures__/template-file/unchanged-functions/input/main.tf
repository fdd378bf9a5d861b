data "template_file" "fine" {
  template = file("${path.module}/fine.tpl")
  vars     = { a = "x,y,z", n = 7 }
}

output "fine" {
  value = data.template_file.fine.rendered
}
