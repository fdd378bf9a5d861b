resource "terraform_data" "network" {}

resource "terraform_data" "other" {}

data "template_file" "boot" {
  template   = "boot"
  depends_on = [terraform_data.network]
}

locals {
  script = upper(data.template_file.boot.rendered)
}

resource "terraform_data" "listed" {
  input = local.script

  depends_on = [
    terraform_data.other # last, with no comma
  ]
}

resource "terraform_data" "short" { input = local.script }

resource "terraform_data" "waiting" {
  input = [local.script, terraform_data.network.id]
}

output "boot" {
  value = data.template_file.boot.rendered
}
