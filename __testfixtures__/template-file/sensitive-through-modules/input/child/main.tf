variable "given" {
  type = string
}

data "template_file" "text" {
  template = "given $${given}"
  vars     = { given = var.given }
}

output "text" {
  value = data.template_file.text.rendered
}

output "secret" {
  value     = "constant"
  sensitive = true
}
