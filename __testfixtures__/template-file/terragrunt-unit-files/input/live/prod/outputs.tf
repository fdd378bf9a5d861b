locals {
  motd = "taken"
}

data "template_file" "own" {
  template = "$${text}!"
  vars     = { text = local.motd }
}

output "motd" {
  value = data.template_file.motd.rendered
}

output "own" {
  value = data.template_file.own.rendered
}
