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

locals {
  from_output = nonsensitive(sensitive(templatefile("${path.module}/value.tpl", { value = module.child.secret })))

  sibling = templatefile("${path.module}/value.tpl", { value = local.service.name })

  element = { for key, value in { api = local.service } : key => nonsensitive(sensitive(templatefile("${path.module}/value.tpl", { value = value.token }))) }

  counted = [for i in range(nonsensitive(sensitive(var.token == "" ? 0 : 1))) : "constant"]

  inline = nonsensitive("token=${var.token}")

  harmless = templatefile("${path.module}/value.tpl", { value = var.token })
}

resource "terraform_data" "all" {
  input = [
    module.child.text,
    local.from_output,
    local.sibling,
    local.element["api"],
    local.counted,
    local.inline,
  ]
}

output "harmless" {
  value     = local.harmless
  sensitive = true
}
