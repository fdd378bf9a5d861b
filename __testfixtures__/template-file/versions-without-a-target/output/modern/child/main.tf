variable "text" {
  type     = string
  nullable = false
}

locals {
  text = tostring(templatestring(var.text, {}))
}
