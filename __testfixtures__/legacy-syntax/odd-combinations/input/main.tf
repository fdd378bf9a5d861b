terraform {
  required_version = ">= 0.10.3"
  required_version = ">= 0.10.3"
}

variable "cores" {
  default = { t2.micro = 1 m4.2xlarge = 8 c5d.9xlarge = 36 }
}

variable "public" {
  default =
    true
}

resource "null_resource" "node" # one for each zone
{
  count = 2

  triggers = {
    role = # never "db"
      "web"
  }

  lifecycle {
    ignore_changes = [
      # Set by the autoscaler.
      "*",
    ]
  }
}

resource "null_resource" "last" {
  depends_on = "null_resource.node"

  lifecycle = /* for now */ {
    ignore_changes = "triggers"
  }
}

output "nodes" {
  value = "none", value = "${null_resource.node.count} with ${var.cores["m4.2xlarge"]} cores"
}
