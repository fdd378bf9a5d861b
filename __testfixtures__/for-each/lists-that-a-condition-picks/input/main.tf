variable "on" {
  type = bool
}

module "queues" {
  source = "./queues"
  count  = var.on ? 1 : 0

  names = concat(["main"], var.on ? ["dead"] : [])
}

locals {
  alarms = var.on ? ["slow", "down"] : []
  topics = ["b", "a"]
}

locals {
  topic_count = length(var.on ? local.topics : [])
}

resource "terraform_data" "alarm" {
  count = length(local.alarms)

  triggers_replace = local.alarms[count.index]
}

resource "terraform_data" "topic" {
  count = local.topic_count

  triggers_replace = local.topics[count.index]
}

output "all" {
  value = [terraform_data.alarm[*].id, terraform_data.topic[*].id]
}
