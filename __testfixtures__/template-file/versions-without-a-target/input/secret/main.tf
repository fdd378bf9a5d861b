terraform {
  required_version = ">= 0.14"
}

resource "random_password" "admin" {
  length = 8
}

data "template_file" "text" {
  template = "password=$${password}"
  vars     = { password = random_password.admin.result }
}

output "text" {
  value = data.template_file.text.rendered
}
