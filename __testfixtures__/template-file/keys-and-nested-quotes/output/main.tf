variable "names" {
  type    = list(string)
  default = ["a", "b"]
}

locals {
  each = [for name in var.names : "each ${jsonencode({ (name) = { (name) = 1 } })}"]

  first = length(var.names) > 0 ? "first ${jsonencode({ (var.names[0]) = 1 })}" : ""
}

output "keys" {
  value = {
    (local.each[0]) = 1
    (local.first)   = 2
  }
}

output "operand" {
  value = (length(local.each[0]) + 1) * 2
}
