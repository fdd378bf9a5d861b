locals {
  one = templatefile("${path.module}/shared.tpl", { x = "1" })

  two = templatefile("${path.module}/shared.tpl", { x = local.one })

  quoted = templatefile("${path.module}/quoted.tpl", { x = "1" })
}

output "all" {
  value = [local.two, local.quoted]
}
