variable "queue_count" {
  default = 0
}

variable "queues" {
  default = null
}

variable "rule_count" {
  default = 0
}

variable "rules" {
  type    = list(object({ port = number }))
  default = []
}

resource "terraform_data" "queue" {
  count = var.queue_count
  input = var.queues[count.index]
}

resource "terraform_data" "rule" {
  count = var.rule_count
  input = var.rules[count.index].port
}
