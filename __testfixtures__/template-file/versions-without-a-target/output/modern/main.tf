terraform {
  required_version = "~> 1.10"
}

module "child" {
  source = "./child"
  text   = "hello $$${name}"
}
