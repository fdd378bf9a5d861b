resource "terraform_data" "network" {
  input = "ready"
}

resource "terraform_data" "database" {
  input = "db.internal"
}

locals {
  app = templatefile("${path.module}/app.tpl", {
    database = terraform_data.database.output
  })
}

resource "terraform_data" "app" {
  input = local.app

  depends_on = [terraform_data.network]
}

resource "terraform_data" "monitor" {
  input = "watch"

  depends_on = [local.app, terraform_data.network]
}
