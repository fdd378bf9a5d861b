terraform {
  required_providers {
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = "2.3.1"
    }
  }
}

data "template_cloudinit_config" "node" {
  part {
    content = "one"
  }
}
