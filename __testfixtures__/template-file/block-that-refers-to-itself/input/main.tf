data "template_file" "motd" {
  template = "Hello, $${name}"

  vars = {
    name = data.template_file.motd.id
  }
}

data "template_cloudinit_config" "node" {
  part {
    content = data.template_cloudinit_config.node.rendered
  }
}
