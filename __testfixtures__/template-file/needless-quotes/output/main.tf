/**
 * # Hosts
 *
 * The header of the module's README.
 */

terraform {
  required_providers {
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = ">= 2.3.2"
    }
  }
}

variable "size" {
  default = 1
}

locals {
  host = [for i in range((var.size + 1) * 2) : templatefile("${path.module}/host.tpl", {
    name = format("%s-%d", path.module, i)
    size = var.size
    kind = (var.size > 1
      ? "large"
    : "small")
    note = "${ /* why */ var.size}"
  })]
}

resource "null_resource" "host" {
  triggers = {
    size                    = "${var.size}"
    text                    = upper(local.host[0])
    "${md5(local.host[0])}" = "key"
  }
}

data "cloudinit_config" "host" {
  part {
    content = local.host[0]
  }
}

output "boot" {
  value = data.cloudinit_config.host.rendered
}

output "first" {
  value = [local.host[0], "${var.size}"]
}
