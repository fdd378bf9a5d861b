terraform {
  required_version = ">= 0.12"
}

variable "ports" {
  type    = list(any)
  default = [80, 443]
}

variable "debug" {
  type    = bool
  default = false
}

locals {
  key  = "Team"
  pair = ["a", "b"]

  tags = tomap({
    "Name" = "web", # shown in the console
    (local.key) = (var.debug ?
    "test" : "shop"),
    "Size" = 3
  })
}

output "ports" {
  value = var.ports
}

output "tags" {
  value = local.tags
}

output "unified" {
  value = tolist([1, "two"])
}

output "nested" {
  value = tolist([tomap({ "id" = tolist(["x"]) })])
}

output "expanded" {
  value = tolist(local.pair)
}

output "wrapped" {
  value = ["${local.pair}"]
}
