variable "backup" {
  default = true
}

locals {
  boot = templatefile("${path.module}/boot.sh", {
    backup = var.backup == true ? "1" : var.backup == false ? "0" : var.backup
  })
}

output "boot" {
  value = local.boot
}
