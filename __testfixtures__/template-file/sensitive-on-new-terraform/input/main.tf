terraform {
  required_version = ">= 1.7"
}

variable "on" {
  default = false
}

resource "random_password" "db" {
  length = 8
}

data "template_file" "conf" {
  template = "password=$${password}"
  vars     = { password = var.on ? random_password.db.result : "none" }
}

output "conf" {
  value = data.template_file.conf.rendered
}
