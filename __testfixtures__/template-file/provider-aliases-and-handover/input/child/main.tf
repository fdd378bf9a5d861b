terraform {
  required_providers {
    null = {
      source = "hashicorp/null"
    }
    template = {
      source                = "hashicorp/template"
      configuration_aliases = [template.outer]
    }
  }
}

data "template_file" "text" {
  provider = template.outer
  template = "text"
}

output "text" {
  value = data.template_file.text.rendered
}
