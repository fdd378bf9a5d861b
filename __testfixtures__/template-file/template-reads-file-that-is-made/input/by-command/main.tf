resource "terraform_data" "made" {
  provisioner "local-exec" {
    command = "make"
  }
}

data "template_file" "conf" {
  template   = file("${path.module}/conf.tpl")
  vars       = { here = path.module }
  depends_on = [terraform_data.made]
}
