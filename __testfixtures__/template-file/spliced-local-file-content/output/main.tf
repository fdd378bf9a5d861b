terraform {
  required_version = ">= 1.9"
}

data "local_file" "script" {
  filename = "${path.module}/script.sh"
}

locals {
  boot_source = "#!/bin/sh\n${data.local_file.script.content}"

  boot = templatestring(local.boot_source, {})
}

resource "terraform_data" "vm" {
  triggers_replace = local.boot
}
