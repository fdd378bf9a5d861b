variable "on" {
  type    = bool
  default = false
}

variable "names" {
  type    = list(string)
  default = []
}

locals {
  whole = [for i in range(var.on ? 1 : 0) : "whole ${var.names[0]}"]

  untyped_null = [for i in range(var.on ? 1 : 0) : "untyped_null ${var.names[0]}"]

  two_fallbacks = [for i in range(var.on ? 1 : 0) : "two_fallbacks ${var.names[0]}"]

  tested = [for i in range(var.on ? 1 : 0) : "tested ${var.names[0]}"]

  other_branch = [for i in range(var.on ? 1 : 0) : "other_branch ${var.names[0]}"]

  in_tuple = [for i in range(var.on ? 1 : 0) : "in_tuple ${var.names[0]}"]

  hashed = [for i in range(var.on ? 1 : 0) : "hashed ${var.names[0]}"]
}

output "whole" {
  value = local.whole
}

output "untyped_null" {
  value = { text = one(local.untyped_null) }
}

output "two_fallbacks" {
  value = [join("", local.two_fallbacks), try(local.two_fallbacks[0], "none")]
}

output "tested" {
  value = can(local.tested[0])
}

output "other_branch" {
  value = var.on ? local.other_branch[0] : 5
}

output "in_tuple" {
  value = var.on ? [local.in_tuple[0]] : []
}

output "hashed" {
  value = join("", [for text in local.hashed : sha256(text)])
}
