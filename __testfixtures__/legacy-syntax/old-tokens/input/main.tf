terraform = {
  backend "local" {
    path = "terraform.tfstate"
  }
}

variable "mask" {
  default = 0x1F
}

variable "share" {
  default = .5
}

variable "sizes" {
  type = "map"

  default {
    small = "1"
  }
}

variable "motd" {}

locals {
  tree = {
    branch "left" "upper" {
      leaf = "1"
    }
  }

  text = <<1END
hello
1END
}

output "all" {
  value = "${var.mask} ${var.share} ${trimspace(local.text)} ${jsonencode(var.sizes)} ${var.motd}"
}
