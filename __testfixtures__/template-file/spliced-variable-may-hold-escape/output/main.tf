terraform {
  required_version = ">= 1.9"
}

variable "snippet" {
  type    = string
  default = "echo ready"
}

locals {
  boot_source = "#!/bin/sh\n${var.snippet}\n"

  boot = templatestring(local.boot_source, {})
}

output "script" {
  value = local.boot
}
