variable "settings" {
  default = {}
}

output "text" {
  value = "${jsonencode(var.settings)}"
}
