variable "tags" {
  default = {
    Backup = true
  }
}

output "tags" {
  value = "${ { for k, v in var.tags : k => v == true ? "1" : v == false ? "0" : v } }"
}
