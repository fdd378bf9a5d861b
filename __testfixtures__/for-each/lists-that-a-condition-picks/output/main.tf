variable "on" {
  type = bool
}

module "queues" {
  source = "./queues"
  count  = var.on ? 1 : 0

  names = concat(["main"], var.on ? ["dead"] : [])
}

moved {
  from = module.queues[0].terraform_data.queue[0]
  to   = module.queues[0].terraform_data.queue["main"]
}

moved {
  from = module.queues[0].terraform_data.queue[1]
  to   = module.queues[0].terraform_data.queue["dead"]
}

locals {
  alarms = var.on ? ["slow", "down"] : []
  topics = ["b", "a"]
}

resource "terraform_data" "alarm" {
  for_each = toset(local.alarms)

  triggers_replace = each.value
}

moved {
  from = terraform_data.alarm[0]
  to   = terraform_data.alarm["slow"]
}

moved {
  from = terraform_data.alarm[1]
  to   = terraform_data.alarm["down"]
}

resource "terraform_data" "topic" {
  for_each = toset(var.on ? local.topics : [])

  triggers_replace = each.value
}

moved {
  from = terraform_data.topic[0]
  to   = terraform_data.topic["b"]
}

moved {
  from = terraform_data.topic[1]
  to   = terraform_data.topic["a"]
}

output "all" {
  value = [[for alarm in local.alarms : terraform_data.alarm[alarm].id], [for topic in local.topics : terraform_data.topic[topic].id if var.on]]
}
