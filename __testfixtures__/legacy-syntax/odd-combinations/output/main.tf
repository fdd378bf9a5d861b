terraform {
  required_version = ">= 0.12"
}

variable "cores" {
  default = { "t2.micro" = 1, "m4.2xlarge" = 8, "c5d.9xlarge" = 36 }
}

variable "public" {
  default = true
}

# one for each zone
resource "null_resource" "node" {
  count = 2

  triggers = {
    # never "db"
    role = "web"
  }

  lifecycle {
    # Set by the autoscaler.
    ignore_changes = all
  }
}

resource "null_resource" "last" {
  depends_on = [null_resource.node]

  /* for now */
  lifecycle {
    ignore_changes = [triggers]
  }
}

output "nodes" {
  value = "${length(null_resource.node)} with ${var.cores["m4.2xlarge"]} cores"
}
