terraform {
  required_providers {
    null = {
      source = "hashicorp/null"
    }
  }
}

locals {
  text = "text"
}

output "text" {
  value = local.text
}
