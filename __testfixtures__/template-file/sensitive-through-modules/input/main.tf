variable "token" {
  type      = string
  default   = "example"
  sensitive = true
}

locals {
  service = { name = "api", token = var.token }
}

module "child" {
  source = "./child"
  given  = var.token
}

data "template_file" "from_output" {
  template = file("${path.module}/value.tpl")
  vars     = { value = module.child.secret }
}

data "template_file" "sibling" {
  template = file("${path.module}/value.tpl")
  vars     = { value = local.service.name }
}

data "template_file" "element" {
  for_each = { api = local.service }
  template = file("${path.module}/value.tpl")
  vars     = { value = each.value.token }
}

data "template_file" "counted" {
  count    = var.token == "" ? 0 : 1
  template = "constant"
}

data "template_file" "inline" {
  template = "token=$${value}"
  vars     = { value = var.token }
}

data "template_file" "harmless" {
  template = file("${path.module}/value.tpl")
  vars     = { value = var.token }
}

resource "terraform_data" "all" {
  input = [
    module.child.text,
    data.template_file.from_output.rendered,
    data.template_file.sibling.rendered,
    data.template_file.element["api"].rendered,
    data.template_file.counted[*].rendered,
    data.template_file.inline.rendered,
  ]
}

output "harmless" {
  value     = data.template_file.harmless.rendered
  sensitive = true
}
