variable "queues" {
  type = list(string)
}

resource "null_resource" "queue" {
  count = length(var.queues)
}
