terraform {
  required_version = ">= 1.9"
}

variable "pools" {
  type    = any
  default = [{ name = "web" }]
}

locals {
  boot_source = [for i in range(length(var.pools)) : tostring(lookup(var.pools[i], "script", file("${path.module}/boot.tpl")))]

  boot = [for i in range(length(var.pools)) : local.boot_source[i] == null ? "" : tostring(templatestring(local.boot_source[i], {
    name = tostring(var.pools[i].name)
  }))]
}

output "scripts" {
  value = local.boot
}
