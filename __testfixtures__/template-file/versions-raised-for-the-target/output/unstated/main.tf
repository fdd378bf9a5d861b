# The module's header.

terraform {
  required_version = ">= 1.9"
}

variable "text" {
  type     = string
  nullable = false
}

locals {
  text = templatestring(var.text, {})
}
