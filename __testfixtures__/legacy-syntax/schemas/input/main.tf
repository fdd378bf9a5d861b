variable "disks" {
  default = []
}

resource "aws_security_group" "web" {
  ingress = [
    {
      from_port = 80
      to_port   = 80
      protocol  = "tcp"
    },

    # TLS
    {
      from_port = 443
      to_port   = 443
      protocol  = "tcp"
    },
  ]

  egress = { from_port = 0, to_port = 0, protocol = "-1" }

  tags {
    Public = true
  }
}

resource "aws_instance" "web" {
  vpc_security_group_ids = "${aws_security_group.web.id}"
  monitoring             = 1
  ebs_block_device       = ["${var.disks}"]
  ephemeral_block_device = []
  tags                   = [{ Name = "web" }]

  root_block_device = {
    volume_size = 8
  }

  provisioner "remote-exec" {
    inline = ["true"]
  }
}

resource "aws_lambda_function" "resize" {
  environment {
    variables {
      stage = "prod"
    }
  }
}

resource "acme_function" "resize" {
  variables {
    stage = "prod"
  }

  route = { path = "/a" }
  route = { path = "/b" }
}

resource "null_resource" "inventory" {
  triggers {
    group = "${aws_security_group.web.id}"
  }

  triggers {
    host = "${aws_instance.web.id}"
  }

  provisioner "local-exec" {
    command = "./inventory.sh"

    environment {
      VERBOSE = true
    }
  }
}

resource "aws_eip" "web" {
  instance = "${aws_instance.web.*.id}"
}

output "group" {
  value = "${aws_instance.web.0.vpc_security_group_ids[0]}"
}

resource "null_resource" "announce" {
  count = 1

  provisioner "local-exec" {
    command = "echo ${null_resource.announce.id}"
  }
}
