terraform {
  required_version = ">= 1.4"
}

module "queues" {
  source = "./queues"

  queue_count = 1
  queues      = ["jobs"]
}

moved {
  from = module.queues.terraform_data.queue["jobs"]
  to   = module.queues.terraform_data.queue[0]
}
