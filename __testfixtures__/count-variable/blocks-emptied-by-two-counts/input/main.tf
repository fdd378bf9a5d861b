locals {
  # Keep both in step with the lists.
  two = 2
}

locals {
  host_count = 1
  port_count = 1
}

module "a" {
  source = "./service"

  host_count = local.two
  hosts      = ["a", "b"]
  port_count = local.two
  ports      = [80, 443]
}

module "b" {
  source = "./service"

  host_count = local.host_count
  hosts      = ["a"]
  port_count = local.port_count
  ports      = [80]
}
