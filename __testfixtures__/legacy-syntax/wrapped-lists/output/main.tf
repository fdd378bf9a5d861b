variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

variable "name" {
  default = "web"
}

locals {
  all = var.zones
}

module "pick" {
  source = "./pick"
  ids    = var.zones
}

output "whole" {
  value = local.all
}

output "joined" {
  value = flatten([
    "${module.pick.ids}", # first
    "${tolist(["c"])}",
    "d",
  ])
}

output "single" {
  value = ["${var.name}"]
}

output "element" {
  value = "${module.pick.second}"
}

output "empty" {
  value = "${length([])} ${length({})}"
}
