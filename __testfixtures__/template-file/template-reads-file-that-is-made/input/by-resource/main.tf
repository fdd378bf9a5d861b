resource "local_file" "made" {
  filename = "${path.module}/made.txt"
  content  = "new"
}

data "template_file" "conf" {
  template   = file("${path.module}/conf.tpl")
  vars       = { here = path.module }
  depends_on = [local_file.made]
}
