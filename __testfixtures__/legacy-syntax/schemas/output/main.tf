variable "disks" {
  default = []
}

resource "aws_security_group" "web" {
  ingress {
    from_port = 80
    to_port   = 80
    protocol  = "tcp"
  }

  # TLS
  ingress {
    from_port = 443
    to_port   = 443
    protocol  = "tcp"
  }

  egress {
    from_port = 0
    to_port   = 0
    protocol  = "-1"
  }

  tags = {
    Public = "1"
  }
}

resource "aws_instance" "web" {
  vpc_security_group_ids = ["${aws_security_group.web.id}"]
  monitoring             = true
  # tfshift-todo: no-modern-form: `ebs_block_device` can only be a block, so it takes no `=`.
  ebs_block_device = var.disks
  tags             = { Name = "web" }

  root_block_device {
    volume_size = 8
  }

  # tfshift-todo: missing-host: 0.11 had the provider fill in the connection's `host`, and later versions do not.
  provisioner "remote-exec" {
    inline = ["true"]
  }
}

resource "aws_lambda_function" "resize" {
  environment {
    variables = {
      stage = "prod"
    }
  }
}

resource "acme_function" "resize" {
  # tfshift-todo: block-or-argument: `variables` is written as a block, but is probably a map.
  variables {
    stage = "prod"
  }

  route { path = "/a" }
  route { path = "/b" }
}

resource "null_resource" "inventory" {
  triggers = {
    group = "${aws_security_group.web.id}"
    host  = "${aws_instance.web.id}"
  }

  provisioner "local-exec" {
    command = "./inventory.sh"

    environment = {
      VERBOSE = "1"
    }
  }
}

resource "aws_eip" "web" {
  instance = "${aws_instance.web.id}"
}

output "group" {
  # tfshift-todo: set-index: `vpc_security_group_ids` is a set, which has no indexes. As a list, its order may not be that of 0.11.
  value = "${aws_instance.web.vpc_security_group_ids[0]}"
}

resource "null_resource" "announce" {
  count = 1

  provisioner "local-exec" {
    command = "echo ${self.id}"
  }
}
