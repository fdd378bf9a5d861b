terraform {
  required_providers {
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = ">= 2.3.2"
    }
  }
}

variable "on" {
  type    = bool
  default = false
}

variable "names" {
  type    = list(string)
  default = []
}

variable "token" {
  type      = string
  default   = "secret"
  sensitive = true
}

locals {
  instances = var.on ? 1 : 0

  padded = var.on ? templatefile("${path.module}/name.tpl", { name = var.names[0] }) : ""

  inverse = var.on ? "none" : "inverse node-0"

  named = local.instances > 0 ? "named ${var.names[0]}" : ""

  secret = var.on ? nonsensitive(templatefile("${path.module}/name.tpl", { name = var.token })) : ""

  secret_switch = nonsensitive(sensitive(var.token == "")) ? "secret_switch ${var.names[0]}" : ""

  optional = var.on ? "optional ${var.names[0]}" : null

  script = var.on && length(var.names) > 0 ? (<<-EOT
    echo ${local.script_values.name}
  EOT
  ) : ""

  script_values = var.on && length(var.names) > 0 ? {
    # The first is the leader.
    name = local.named
  } : null
}

resource "null_resource" "node" {
  count    = var.on ? 1 : 0
  triggers = { text = local.named, id = sha256(local.named) }
}

resource "null_resource" "maybe" {
  triggers = { text = var.on ? local.named : "off" }
}

data "cloudinit_config" "boot" {
  part {
    content  = "boot"
    filename = local.optional
  }
}

output "padded" {
  value = [
    local.padded,
    local.padded,
    local.padded,
    local.padded,
    local.padded,
  ]
}

output "inverse" {
  value = local.inverse
}

output "secret" {
  value = [local.secret, local.secret_switch]
}

output "script" {
  value = local.script
}

output "boot" {
  value = data.cloudinit_config.boot.rendered
}
