variable "text" {
  type    = string
  default = "hello $${name}"
}

locals {
  greeting_source = var.text == null ? "" : var.text

  greeting = tostring(templatestring(local.greeting_source, { name = "ann" }))
}

output "greeting" {
  value = local.greeting
}
