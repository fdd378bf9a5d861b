terraform {
  required_providers {
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = ">= 2.3.2"
    }
  }
}

locals {
  # This rendered template is created for each name.
  boot = [for i in range(2) : "host ${i}"]

  // Rendered template for the banner. It takes nothing from the AMI data source.
  motd = "hello"
}

# A cloudinit_config joins the parts.
data "cloudinit_config" "all" {
  part {
    content = local.motd
  }
}

# Run `terraform state rm data.template_file.motd` if it is stuck. See data.template_file.motd_old too.

# All of local.boot, then data.cloudinit_config.all.rendered.
output "texts" {
  # value = local.boot[0]
  value = [local.boot, data.cloudinit_config.all.rendered]
}
