terraform {
  required_version = ">= 0.13"

  required_providers {
    template = {
      source  = "cloudposse/template"
      version = ">= 2.2"
    }
  }
}

data "template_file" "text" {
  template = "text"
}
