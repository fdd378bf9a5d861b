terraform {
  required_version = ">= 0.12"
}

variable "ports" {
  type    = "list"
  default = [80, 443]
}

variable "debug" {
  type    = "bool"
  default = false
}

locals {
  key  = "Team"
  pair = ["a", "b"]

  tags = map(
    "Name", "web", # shown in the console
    local.key, var.debug ?
    "test" : "shop",
    "Size",
    3
  )
}

output "ports" {
  value = var.ports
}

output "tags" {
  value = local.tags
}

output "unified" {
  value = list(1, "two")
}

output "nested" {
  value = list(map("id", list("x")))
}

output "expanded" {
  value = list(local.pair...)
}

output "wrapped" {
  value = ["${local.pair}"]
}
