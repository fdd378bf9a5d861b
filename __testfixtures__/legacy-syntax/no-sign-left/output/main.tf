terraform {
  required_version = ">= 0.12"
}

output "pid" {
  value = "echo $$"
}
