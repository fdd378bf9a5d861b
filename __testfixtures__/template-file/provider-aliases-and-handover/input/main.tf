terraform {
  required_providers {
    # The template provider is archived.
    tpl = {
      source = "hashicorp/template"
    }
    null = {
      source = "hashicorp/null"
    }
  }
}

provider "null" {}

provider "tpl" {
  alias = "legacy"
}

module "child" {
  source = "./child"

  providers = {
    null           = null
    template.outer = tpl.legacy
  }
}

module "only" {
  source    = "./only"
  providers = { template = tpl.legacy }
}

output "text" {
  value = [module.child.text, module.only.text]
}
