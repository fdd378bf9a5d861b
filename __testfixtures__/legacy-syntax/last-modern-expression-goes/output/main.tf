module "queues" {
  source = "./queues"

  queues = ["jobs"]
}

resource "null_resource" "worker" {
  count = 2
}

output "groups" {
  value = ["${null_resource.worker.*.id}"]
}
