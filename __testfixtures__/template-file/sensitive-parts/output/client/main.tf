variable "settings" {}

locals {
  address = nonsensitive(sensitive("${local.address_values.host}:5432"))

  address_values = var.settings == null ? {} : {
    for name, text in var.settings : name => tostring(text)
    if contains(["host"], name)
  }
}

output "address" {
  value = local.address
}
