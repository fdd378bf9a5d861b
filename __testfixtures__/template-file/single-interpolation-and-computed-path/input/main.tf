variable "flavour" {
  type    = string
  default = "sum"
}

locals {
  source = file("${path.module}/templates/name.tpl")
}

data "template_file" "sum" {
  template = file("${path.module}/templates/sum.tpl")
  vars     = { n = 1 }
}

data "template_file" "name" {
  template = local.source
  vars     = { name = "text" }
}

data "template_file" "computed" {
  template = file("${path.module}/templates/${var.flavour}.tpl")
  vars     = { n = 2, name = "text" }
}

output "all" {
  value = [data.template_file.sum.rendered, data.template_file.name.rendered, data.template_file.computed.rendered]
}
