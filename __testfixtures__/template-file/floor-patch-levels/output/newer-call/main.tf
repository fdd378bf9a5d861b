terraform {
  required_version = ">= 0.12"
}

locals {
  host = [for i in range(2) : "host-${i}"]
}

output "hosts" {
  value = local.host
}

output "tried" {
  value = try(1, 2)
}
