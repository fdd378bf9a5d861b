terraform {
  required_providers {
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = ">= 2.3.2"
    }
  }
}

data "cloudinit_config" "boot" {
  gzip          = false
  base64_encode = false

  part {
    content_type = "text/x-shellscript"
    content      = "echo one"
  }

  part {
    content_type = "text/x-shellscript"
    content      = "echo two"
  }
}

output "lines" {
  value = replace(data.cloudinit_config.boot.rendered, "/(?s).*(echo one).*(echo two).*/", "$1,$2")
}
