variable "flavour" {
  type    = string
  default = "sum"
}

locals {
  sum = tostring(templatefile("${path.module}/templates/sum.tpl", { n = 1 }))

  name = templatefile("${path.module}/templates/name.tpl", { name = "text" })

  computed = tostring(templatefile("${path.module}/templates/${var.flavour}.tpl", { n = "2", name = "text" }))
}

output "all" {
  value = [local.sum, local.name, local.computed]
}
