resource "random_id" "oslo" {
  byte_length = 4
}

resource "random_id" "lima" {
  byte_length = 4
}

resource "random_id" "baku" {
  byte_length = 4
}

module "ring" {
  source = "./modules/ring"

  members = [
    { address = random_id.oslo.hex, name = "oslo" },
    { address = random_id.lima.hex, name = "lima" },
    { address = random_id.baku.hex, name = "baku" },
  ]
}

moved {
  from = module.ring.terraform_data.member[0]
  to   = module.ring.terraform_data.member["oslo"]
}

moved {
  from = module.ring.terraform_data.member[1]
  to   = module.ring.terraform_data.member["lima"]
}

moved {
  from = module.ring.terraform_data.member[2]
  to   = module.ring.terraform_data.member["baku"]
}

moved {
  from = module.ring.terraform_data.link[0]
  to   = module.ring.terraform_data.link["oslo"]
}

moved {
  from = module.ring.terraform_data.link[1]
  to   = module.ring.terraform_data.link["lima"]
}

moved {
  from = module.ring.terraform_data.link[2]
  to   = module.ring.terraform_data.link["baku"]
}

output "leader" {
  value = module.ring.leader
}
