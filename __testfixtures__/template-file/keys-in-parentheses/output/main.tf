locals {
  one = templatefile("${path.module}/keys.tpl", { name = "first" })

  two = templatefile("${path.module}/keys.tpl", { name = local.one })
}

output "two" {
  value = local.two
}
