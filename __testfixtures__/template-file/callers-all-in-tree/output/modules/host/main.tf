variable "script" {}
variable "port" {}
variable "role" {}
variable "zone" {}

variable "sizes" {
  type    = map(any)
  default = { small = "2" }
}

locals {
  boot = templatefile("${path.module}/${var.script}", {
    port = var.port
  })

  checks = templatefile("${path.module}/checks.tpl", {
    role = var.role
    zone = tostring(var.zone)
    size = var.sizes["small"]
  })
}

output "boot" {
  value = local.boot
}

output "checks" {
  value = local.checks
}
