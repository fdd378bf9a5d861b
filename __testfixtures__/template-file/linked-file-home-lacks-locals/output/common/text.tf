locals {
  text = templatefile("${path.module}/text.tpl", { size = tostring(local.size) })
}

output "text" {
  value = local.text
}
