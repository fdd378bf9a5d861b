terraform {
  required_version = ">= 1.9"
}

locals {
  motd = tostring(templatestring(local.text, { name = "ann" }))
}

output "motd" {
  value = local.motd
}

output "text" {
  value = local.text
}
