terraform {
  required_version = ">= 1.9"
}

data "template_file" "motd" {
  template = local.text
  vars     = { name = "ann" }
}

output "motd" {
  value = data.template_file.motd.rendered
}

output "text" {
  value = local.text
}
