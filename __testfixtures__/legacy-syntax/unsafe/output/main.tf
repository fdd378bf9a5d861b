module "vpc" {
  source = "./network/vpc/aws"
}

resource "aws_instance" "web" {
  security_groups = data.aws_security_groups.all.ids
  zones           = "${tolist(["a"])}"

  tags = {
    "Name" = "web"
  }
}
