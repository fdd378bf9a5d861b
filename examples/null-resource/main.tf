terraform {
  required_version = ">= 1.9"

  required_providers {
    null = {
      source  = "hashicorp/null"
      version = "~> 3.0"
    }
  }
}

variable "shards" {
  type    = number
  default = 3
}

resource "null_resource" "seed" {
  triggers = {
    schema = "v4"
    shards = var.shards
  }

  provisioner "local-exec" {
    command = "echo Seeding ${self.triggers.shards} shards"
  }
}

output "schema" {
  value = null_resource.seed.triggers.schema
}
