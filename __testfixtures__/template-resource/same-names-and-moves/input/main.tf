data "template_file" "motd" {
  template = "from data"
}

resource "template_file" "motd" {
  template = "made $${at}"

  vars = {
    at = timestamp()
  }
}

moved {
  from = template_file.old
  to   = template_file.motd
}

data "template_cloudinit_config" "boot" {
  part {
    content = data.template_file.motd.rendered
  }
}

resource "template_cloudinit_config" "boot" {
  part {
    content = template_file.motd.rendered
  }
}

output "all" {
  value = [template_file.motd.id, template_cloudinit_config.boot.id, data.template_cloudinit_config.boot.id]
}
