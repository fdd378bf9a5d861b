resource "random_pet" "plain" {
  length = 2

  lifecycle {
    create_before_destroy = true
  }
}

resource "random_pet" "covered" {}

locals {
  alone = "name ${random_pet.plain.length}"
}

removed {
  from = template_file.alone

  lifecycle {
    destroy = false
  }
}

locals {
  consumed = "name ${random_pet.covered.length}"
}

removed {
  from = template_file.consumed

  lifecycle {
    destroy = false
  }
}

data "cloudinit_config" "boot" {
  part {
    content = local.consumed
  }
}

removed {
  from = template_cloudinit_config.boot

  lifecycle {
    destroy = false
  }
}

resource "terraform_data" "server" {
  input = data.cloudinit_config.boot.rendered

  lifecycle {
    create_before_destroy = true
  }
}
