locals {
  text = "taken"
}

output "text" {
  value = "${local.text} ${data.template_file.text.rendered}"
}
