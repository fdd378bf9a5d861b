variable "settings" {}

data "template_file" "address" {
  template = "$${host}:5432"
  vars     = var.settings
}

output "address" {
  value = data.template_file.address.rendered
}
