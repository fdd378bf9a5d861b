terraform {
  required_version = ">= 1.4"
}

locals {
  queues = ["orders", "invoices", "refunds"]
}

resource "terraform_data" "queue" {
  count = length(local.queues)

  input = local.queues[count.index]
}

output "queue_ids" {
  value = terraform_data.queue[*].id
}
