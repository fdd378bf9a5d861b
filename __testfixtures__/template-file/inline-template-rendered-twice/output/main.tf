terraform {
  required_version = ">= 1.9"
}

variable "extra" {
  type    = string
  default = "echo ready"
}

locals {
  boot_source = <<-EOT
    hostname $${host}
    ${var.extra}
  EOT

  boot = templatestring(local.boot_source, {
    host = "app-1"
  })
}

output "boot" {
  value = local.boot
}
