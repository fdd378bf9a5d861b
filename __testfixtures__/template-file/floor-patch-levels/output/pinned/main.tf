terraform {
  required_version = "= 0.12.6"
}

variable "path" {
  type = string
}

variable "values" {
  type = map(string)
}

data "template_file" "a" {
  template = file(var.path)
  vars     = var.values
}

output "a" {
  value = data.template_file.a.rendered
}
