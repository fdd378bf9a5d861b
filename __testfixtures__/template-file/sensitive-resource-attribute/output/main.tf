terraform {
  required_version = ">= 1.0"
}

resource "random_password" "database" {
  length  = 16
  special = false
}

locals {
  connection = "app:${random_password.database.result}@db.internal"

  environment = nonsensitive(sensitive(templatefile("${path.module}/environment.tpl", {
    connection = local.connection
  })))
}

resource "null_resource" "app" {
  triggers = {
    environment = local.environment
  }
}
