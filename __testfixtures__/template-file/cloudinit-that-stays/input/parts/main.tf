data "template_cloudinit_config" "node" {
  part {
    content = "one"
  }
}

output "parts" {
  value = data.template_cloudinit_config.node.part
}
