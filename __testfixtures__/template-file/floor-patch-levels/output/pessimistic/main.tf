terraform {
  required_version = "~> 0.12, >= 0.12.2"
}

locals {
  host = [for i in range(2) : "host-${i}"]
}

output "hosts" {
  value = local.host
}
