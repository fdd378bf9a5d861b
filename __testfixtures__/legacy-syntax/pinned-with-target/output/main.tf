terraform {
  required_version = ">= 0.12"
}

module "child" {
  source = "./child"
}

variable "name" {
  type    = string
  default = "web"
}

output "names" {
  value = flatten(["${module.child.names}", "${var.name}"])
}
