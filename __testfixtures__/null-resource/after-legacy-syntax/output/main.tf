terraform {
  required_version = ">= 1.9"
}

variable "size" {
  default = 2
}

resource "terraform_data" "a" {
  triggers_replace = {
    size = "${tostring(var.size)}"
  }

  lifecycle {
    ignore_changes = [triggers_replace]
  }
}

moved {
  from = null_resource.a
  to   = terraform_data.a
}

resource "terraform_data" "b" {
  depends_on = [terraform_data.a]
}

moved {
  from = null_resource.b
  to   = terraform_data.b
}

locals {
  names = tomap({
    first = "a"
  })
}

output "first" {
  value = local.names["first"]
}
