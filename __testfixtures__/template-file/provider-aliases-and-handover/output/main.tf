terraform {
  required_providers {
    null = {
      source = "hashicorp/null"
    }
  }
}

provider "null" {}

module "child" {
  source = "./child"

  providers = {
    null = null
  }
}

module "only" {
  source = "./only"
}

output "text" {
  value = [module.child.text, module.only.text]
}
