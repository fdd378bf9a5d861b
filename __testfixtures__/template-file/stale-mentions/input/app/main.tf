# This template data source is created for each name.
data "template_file" "boot" {
  count    = 2
  template = "host $${n}"
  vars     = { n = count.index }
}

// Data source for the banner. It takes nothing from the AMI data source.
data "template_file" "motd" {
  template = "hello"
}

# A template_cloudinit_config joins the parts.
data "template_cloudinit_config" "all" {
  part {
    content = data.template_file.motd.rendered
  }
}

# Run `terraform state rm data.template_file.motd` if it is stuck. See data.template_file.motd_old too.

# All of data.template_file.boot.*.rendered, then data.template_cloudinit_config.all.rendered.
output "texts" {
  # value = data.template_file.boot[0].rendered
  value = [data.template_file.boot[*].rendered, data.template_cloudinit_config.all.rendered]
}

# ---------
# Providers
# ---------

# Pinned
provider "template" {}
