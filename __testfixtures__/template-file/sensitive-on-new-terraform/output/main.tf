terraform {
  required_version = ">= 1.7"
}

variable "on" {
  default = false
}

resource "random_password" "db" {
  length = 8
}

locals {
  conf = nonsensitive("password=${var.on ? random_password.db.result : "none"}")
}

output "conf" {
  value = local.conf
}
