variable "item_count" {
  type = number
}

variable "items" {
  type = list(string)
}

module "elb" {
  source = "terraform-aws-modules/elb/aws"

  number_of_instances = var.item_count
  instances           = var.items
}
