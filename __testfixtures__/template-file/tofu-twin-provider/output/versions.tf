terraform {
  required_providers {
    null = { source = "hashicorp/null" }
    cloudinit = {
      source  = "hashicorp/cloudinit"
      version = ">= 2.3.2"
    }
  }
}
