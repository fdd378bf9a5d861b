variable "enable_balancer" {
  type    = string
  default = "1"
}

variable "replica_count" {
  type    = string
  default = "0"
}

resource "null_resource" "balancer" {
  count = "${var.enable_balancer == "1" ? 1 : 0}"
}

resource "null_resource" "replica_monitor" {
  count = "${var.replica_count == "0" ? 0 : 1}"
}

output "balancers" {
  value = "${format("%d", length(null_resource.balancer.*.id))}"
}

output "replicas" {
  value = "${format("%d", length(null_resource.replica_monitor.*.id))}"
}
