terraform {
  required_version = ">= 1.9"
}

variable "settings" {
  type    = any
  default = { text = "hello $${name}", values = { name = "ann" } }
}

variable "secrets" {
  type      = map(string)
  default   = { name = "ann" }
  sensitive = true
}

data "template_file" "attribute" {
  template = var.settings.text
  vars     = var.settings.values
}

data "template_file" "secret_map" {
  template = try(var.settings.text, "")
  vars     = var.secrets
}

data "template_file" "secret_text" {
  template = "name: ${var.secrets.name}"
}

resource "terraform_data" "texts" {
  input = [
    data.template_file.attribute.rendered,
    data.template_file.secret_map.rendered,
    data.template_file.secret_text.rendered,
  ]
}
