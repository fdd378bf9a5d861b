variable "backup" {
  default = true
}

locals {
  boot = templatefile("${path.module}/boot.sh", {
    backup = "${var.backup ? "1" : "0"}"
  })
}

output "boot" {
  value = "${local.boot}"
}
