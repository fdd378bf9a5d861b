variable "title" {
  type    = "string" # shown on the page
  default = "shop"
}

variable "names" {
  type = "list"
}

variable "records" {
  type    = "list"
  default = []
}

variable "ports" {
  type    = "list"
  default = [80, 443]
}

variable "unknown" {
  type    = "list"
  default = []
}

variable "amis" {
  type = "map"

  default = {
    eu = "ami-1"
  }
}

variable "zones" {
  type = "map"

  default = {
    eu = ["a", "b"]
  }
}

variable "mixed" {
  type = "map"

  default = {
    name  = "db"
    ports = ["5432"]
  }
}

output "all" {
  value = "${var.title} ${join("", var.names)} ${lookup(var.records[0], "name")} ${jsonencode(var.ports)} ${length(var.unknown)} ${var.amis["eu"]} ${jsonencode(var.zones)} ${jsonencode(var.mixed)}"
}
