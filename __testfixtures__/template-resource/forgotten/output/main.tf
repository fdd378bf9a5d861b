resource "random_pet" "cluster" {}

locals {
  script = [for i in range(2) : templatefile("${path.module}/script.tpl", {
    cluster  = random_pet.cluster.id
    position = i
  })]
}

removed {
  from = template_file.script

  lifecycle {
    destroy = false
  }
}

data "cloudinit_config" "boot" {
  part {
    content_type = "text/x-shellscript"
    content      = local.script[0]
  }
}

removed {
  from = template_cloudinit_config.boot

  lifecycle {
    destroy = false
  }
}

resource "terraform_data" "server" {
  triggers_replace = [data.cloudinit_config.boot.rendered, sha256(local.script[1])]
}
