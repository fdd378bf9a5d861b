variable "version" {}

variable "rules" {
  type = "array"
}

locals {
  name = "a"
  name = "b"

  odd  = "${map("a", "1", "a", "2")}"
  path = "${replace(var.version, \"\\\\\", "/")}"

  rule = {
    port { from = 1 }
    port { from = 2 }
  }

  tree {
    branch "left" {
      leaf = "1"
    }
  }
}

module "vpc" {
  source = "network/vpc/aws"

  zones = ["a"]
  zones = ["b"]
}

resource "aws_instance" "1st" {
  security_groups = data.aws_security_groups.all.ids
  subnet_ids      = ["${aws_subnet.main.id}"]
  depends_on      = [aws_vpc.main, "aws_subnet.main.*"]

  tags = {
    Name = "web"
  }

  volume_tags = {
    team = "shop"
  }

  root_block_device {
    volume_size = 8
  }

  lifecycle {
    ignore_changes = ["tags.%", "ebs_block_device.2576023345.size", network_interface[0].id]
  }
}

resource "kubernetes_namespace" "shop" {
  metadata {
    annotations = {
      "example.com/owner" = "shop"
    }
  }
}
