variable "public" {
  type    = bool
  default = true
}

module "edge" {
  source = "./modules/listeners"

  enabled = var.public
  ports   = [8080, 443, 80]
}

moved {
  from = module.edge.terraform_data.listener[0]
  to   = module.edge.terraform_data.listener["8080"]
}

moved {
  from = module.edge.terraform_data.listener[1]
  to   = module.edge.terraform_data.listener["443"]
}

moved {
  from = module.edge.terraform_data.listener[2]
  to   = module.edge.terraform_data.listener["80"]
}

output "listener_ids" {
  value = module.edge.ids
}
