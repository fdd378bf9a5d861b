terraform {
  backend "local" {
    path = "terraform.tfstate"
  }
}

variable "mask" {
  default = 31
}

variable "share" {
  default = 0.5
}

variable "sizes" {
  type = map(any)

  default = {
    small = "1"
  }
}

variable "motd" {}

locals {
  tree = {
    branch = { "left" = { "upper" = {
      leaf = "1"
    } } }
  }

  text = <<EOT1END
hello
EOT1END
}

output "all" {
  value = "${var.mask} ${var.share} ${trimspace(local.text)} ${jsonencode(var.sizes)} ${var.motd}"
}
