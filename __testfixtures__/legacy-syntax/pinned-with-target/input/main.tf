terraform {
  required_version = "~> 0.11.7"
}

module "child" {
  source = "child"
}

variable "name" {
  type    = "string"
  default = "web"
}

output "names" {
  value = ["${module.child.names}", "${var.name}"]
}
