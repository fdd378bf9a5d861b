locals {
  region = "eu-west-1"
  limit  = local.size
}
