locals {
  motd = "from data"

  motd_rendered = "made ${timestamp()}"
}

moved {
  from = template_file.old
  to   = template_file.motd
}

removed {
  from = template_file.motd

  lifecycle {
    destroy = false
  }
}

data "cloudinit_config" "boot" {
  part {
    content = local.motd
  }
}

data "cloudinit_config" "boot_2" {
  part {
    content = local.motd_rendered
  }
}

removed {
  from = template_cloudinit_config.boot

  lifecycle {
    destroy = false
  }
}

output "all" {
  value = [sha256(local.motd_rendered), data.cloudinit_config.boot_2.id, data.cloudinit_config.boot.id]
}
