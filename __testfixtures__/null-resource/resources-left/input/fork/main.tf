terraform {
  required_version = ">= 1.10"

  required_providers {
    null = {
      source  = "example/null"
      version = "~> 3.0"
    }
  }
}

resource "null_resource" "forked" {}
