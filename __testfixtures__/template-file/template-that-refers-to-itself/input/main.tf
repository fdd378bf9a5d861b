locals {
  text = terraform.workspace == "a" ? local.text : local.text
}

data "template_file" "text" {
  template = local.text
  vars     = { name = "a" }
}
