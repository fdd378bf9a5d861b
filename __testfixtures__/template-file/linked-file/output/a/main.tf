locals {
  text = "taken"
}

output "text" {
  value = "${local.text} ${local.text_rendered}"
}
