locals {
  ports = ["80", "443"]
}

output "escaped" {
  value = "${join(\",\", local.ports)}"
}

output "nested" {
  value = "${join("+", ${local.ports})} ${2 * ${1 + 2}}"
}

output "broken_line" {
  value = "one
two"
}
