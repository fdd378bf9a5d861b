terraform {
  required_providers {
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = ">= 2.3.2"
    }
  }
}

variable "type" {
  type    = string
  default = ""
}

# Boots the node.
data "cloudinit_config" "node" {
  gzip          = false
  base64_encode = false

  part {
    content_type = "text/plain"
    content      = "one"
  }

  part {
    content_type = coalesce(var.type, "text/plain")
    content      = "two"
  }
}

output "node" {
  value = data.cloudinit_config.node.rendered
}
