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

locals {
  attribute_source = var.settings.text == null ? "" : tostring(var.settings.text)

  attribute = tostring(templatestring(local.attribute_source, var.settings.values == null ? {} : {
    for name, text in var.settings.values : name => tostring(text)
    if length(regexall("^[\\pL_][\\pL\\pN_-]*$", name)) > 0
  }))

  secret_map_source = tostring(try(var.settings.text, ""))

  secret_map = nonsensitive(local.secret_map_source == null ? "" : tostring(templatestring(local.secret_map_source, nonsensitive(var.secrets == null ? {} : {
    for name, text in var.secrets : name => text
    if length(regexall("^[\\pL_][\\pL\\pN_-]*$", name)) > 0
  }))))

  secret_text_source = "name: ${var.secrets.name}"

  secret_text = nonsensitive(templatestring(local.secret_text_source, {}))
}

resource "terraform_data" "texts" {
  input = [
    local.attribute,
    local.secret_map,
    local.secret_text,
  ]
}
