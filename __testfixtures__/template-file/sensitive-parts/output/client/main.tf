variable "settings" {}

locals {
  address_values = var.settings == null ? {} : {
    for name, text in var.settings : name => tostring(text)
    if contains(["host"], name)
  }

  address = nonsensitive(sensitive("${local.address_values.host}:5432"))
}

output "address" {
  value = local.address
}
