variable "title" {
  type    = string # shown on the page
  default = "shop"
}

variable "names" {
  type = list(string)
}

variable "records" {
  type    = list(any)
  default = []
}

variable "ports" {
  type    = list(string)
  default = [80, 443]
}

variable "unknown" {
  type    = list(any)
  default = []
}

variable "amis" {
  type = map(string)

  default = {
    eu = "ami-1"
  }
}

variable "zones" {
  type = map(any)

  default = {
    eu = ["a", "b"]
  }
}

variable "mixed" {
  type = any

  default = {
    name  = "db"
    ports = ["5432"]
  }
}

output "all" {
  # tfshift-todo: changed-meaning: In 0.11 all elements were strings, with "1" and "0" for a bare `true` and `false`: check `var.mixed`.
  value = "${var.title} ${join("", var.names)} ${lookup(var.records[0], "name")} ${jsonencode(var.ports)} ${length(var.unknown)} ${var.amis["eu"]} ${jsonencode(var.zones)} ${jsonencode(var.mixed)}"
}
