terraform {
  required_providers {
    null = {
      source                = "hashicorp/null"
      configuration_aliases = [null.extra]
    }
  }
}

resource "null_resource" "extra" {
  provider = null.extra
}
