terraform {
  required_providers {
    template = "~> 1"
  }
}

variable "enabled" {
  default = true
}

data "template_file" "flag" {
  template = "on=$${enabled}"
  vars     = { enabled = var.enabled }
}
