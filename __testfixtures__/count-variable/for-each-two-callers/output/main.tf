module "orders" {
  source = "./modules/topics"

  topics = ["placed", "billed", "archived"]
}

moved {
  from = module.orders.terraform_data.topic[0]
  to   = module.orders.terraform_data.topic["placed"]
}

moved {
  from = module.orders.terraform_data.topic[1]
  to   = module.orders.terraform_data.topic["billed"]
}

moved {
  from = module.orders.terraform_data.topic[2]
  to   = module.orders.terraform_data.topic["archived"]
}

module "mail" {
  source = "./modules/topics"

  topics = ["sent", "placed"]
}

moved {
  from = module.mail.terraform_data.topic[0]
  to   = module.mail.terraform_data.topic["sent"]
}

moved {
  from = module.mail.terraform_data.topic[1]
  to   = module.mail.terraform_data.topic["placed"]
}

resource "terraform_data" "first_consumer" {
  triggers_replace = module.orders.ids[0]
}

output "mail_ids" {
  value = module.mail.ids
}
