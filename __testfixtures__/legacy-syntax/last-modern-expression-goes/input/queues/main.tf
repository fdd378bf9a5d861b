variable "queue_count" {
  type = number
}

variable "queues" {
  type = list(string)
}

resource "null_resource" "queue" {
  count = var.queue_count
}
