terraform {
  required_version = ">= 0.12"
}

locals {
  script = "for i in range(3): print(i)"
}

output "script" {
  value = local.script
}
