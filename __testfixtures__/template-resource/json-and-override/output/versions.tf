terraform {
  required_version = ">= 1.10"

  required_providers {
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = ">= 2.3.2"
    }
  }
}

removed {
  from = template_file.motd

  lifecycle {
    destroy = false
  }
}

removed {
  from = template_cloudinit_config.boot

  lifecycle {
    destroy = false
  }
}
