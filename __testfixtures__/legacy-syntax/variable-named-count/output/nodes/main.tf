variable "nodes_count" {}

locals {
  name = [for i in range(var.nodes_count) : "node-${i}"]
}

output "names" {
  value = "${join(",", local.name)}"
}
