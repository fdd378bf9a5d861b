variable "text" {
  type     = string
  nullable = false
}

locals {
  text = templatestring(var.text, {})
}
