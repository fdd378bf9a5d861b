terraform {
  required_version = ">= 1.10"
}

module "job" {
  source = "./job"

  name = "a"
}
