variable "queues" {
  default = null
}

variable "rules" {
  type    = list(object({ port = number }))
  default = []
}

resource "terraform_data" "queue" {
  count = var.queues == null ? 0 : length(var.queues)
  input = var.queues[count.index]
}

resource "terraform_data" "rule" {
  count = length(var.rules)
  input = var.rules[count.index].port
}
