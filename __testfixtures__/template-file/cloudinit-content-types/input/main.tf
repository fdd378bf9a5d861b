variable "type" {
  type    = string
  default = ""
}

# Boots the node.
data "template_cloudinit_config" "node" {
  gzip          = false
  base64_encode = false

  part {
    content_type = ""
    content      = "one"
  }

  part {
    content_type = var.type
    content      = "two"
  }
}

output "node" {
  value = data.template_cloudinit_config.node.rendered
}
