data "template_file" "sudoers" {
  template = file("${path.module}/sudoers.tpl")
  vars     = { group = "ops" }
}

resource "terraform_data" "reload" {
  triggers_replace = filemd5("${path.module}/sudoers.tpl")
  input            = data.template_file.sudoers.rendered
}
