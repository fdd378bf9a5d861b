resource "terraform_data" "network" {}

resource "terraform_data" "other" {}

locals {
  boot = "boot"

  script = upper(local.boot)
}

resource "terraform_data" "listed" {
  input = local.script

  depends_on = [
    terraform_data.other, # last, with no comma
    terraform_data.network,
  ]
}

resource "terraform_data" "short" {
  input = local.script

  depends_on = [terraform_data.network]
}

resource "terraform_data" "waiting" {
  input = [local.script, terraform_data.network.id]
}

output "boot" {
  value = local.boot

  depends_on = [terraform_data.network]
}
