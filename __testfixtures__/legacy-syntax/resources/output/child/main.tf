terraform {
  required_providers {
    null = "> 0"
  }
}

resource "null_resource" "only" {}
