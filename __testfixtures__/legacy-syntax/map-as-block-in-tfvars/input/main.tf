variable "tags" {
  default = {
    Backup = true
  }
}

output "tags" {
  value = "${var.tags}"
}
