resource "random_pet" "plain" {
  length = 2
}

resource "random_pet" "covered" {}

resource "template_file" "alone" {
  template = "name ${random_pet.plain.length}"

  lifecycle {
    create_before_destroy = true
    prevent_destroy       = false
    ignore_changes        = []
  }
}

resource "template_file" "consumed" {
  template = "name ${random_pet.covered.length}"

  lifecycle {
    create_before_destroy = true
  }
}

resource "template_cloudinit_config" "boot" {
  part {
    content = template_file.consumed.rendered
  }

  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "server" {
  input = template_cloudinit_config.boot.rendered

  lifecycle {
    create_before_destroy = true
  }
}
