variable "given" {
  type = string
}

locals {
  text = nonsensitive(sensitive("given ${var.given}"))
}

output "text" {
  value = local.text
}

output "secret" {
  value     = "constant"
  sensitive = true
}
