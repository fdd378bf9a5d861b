module "vpc" {
  source = "network/vpc/aws"
}

resource "aws_instance" "web" {
  security_groups = ["${data.aws_security_groups.all.ids}"]
  zones           = "${list("a")}"

  tags {
    "Name" = "web"
  }
}
