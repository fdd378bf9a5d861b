terraform {
  required_version = ">= 1.4"

  required_providers {
    template = {
      source  = "hashicorp/template"
      version = "~> 2.2"
    }
  }
}

variable "names" {
  type    = list(string)
  default = ["ash", "birch"]
}

variable "tls" {
  type    = bool
  default = true
}

# The script that each server runs on its first boot.
data "template_file" "boot" {
  count    = length(var.names)
  template = file("${path.module}/templates/boot.sh")

  vars = {
    hostname = var.names[count.index]
    tls      = var.tls # compared with "true" in the template
  }
}

resource "terraform_data" "server" {
  count            = length(var.names)
  triggers_replace = data.template_file.boot[count.index].rendered
}

output "scripts" {
  value = data.template_file.boot.*.rendered
}
