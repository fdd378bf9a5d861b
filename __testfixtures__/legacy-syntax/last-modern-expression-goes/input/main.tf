module "queues" {
  source = "./queues"

  queue_count = local.queue_count
  queues      = ["jobs"]
}

resource "null_resource" "worker" {
  count = 2
}

locals {
  queue_count = 1
}

output "groups" {
  value = ["${null_resource.worker.*.id}"]
}
