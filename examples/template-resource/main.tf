terraform {
  required_version = ">= 1.10"

  required_providers {
    template = {
      source = "hashicorp/template"
    }
  }
}

variable "cluster" {
  type    = string
  default = "blue"
}

resource "template_file" "join" {
  template = "join $${cluster}"

  vars = {
    cluster = var.cluster
  }
}

output "command" {
  value = template_file.join.rendered
}
