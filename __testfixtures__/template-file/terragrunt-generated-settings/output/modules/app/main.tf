variable "secret" {
  sensitive = true
}

data "template_file" "motd" {
  template = "$${text}"
  vars     = { text = var.secret }
}

output "motd" {
  value = data.template_file.motd.rendered
}
