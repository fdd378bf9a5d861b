locals {
  users = ["ann", "bob"]
}

resource "terraform_data" "user" {
  for_each = toset(local.users)

  triggers_replace = {
    name = each.value
  }
}

moved {
  from = null_resource.user[0]
  to   = null_resource.user["ann"]
}

moved {
  from = null_resource.user[1]
  to   = null_resource.user["bob"]
}

moved {
  from = null_resource.user
  to   = terraform_data.user
}

module "team" {
  source = "./modules/team"
  names  = ["red", "blue"]
}

moved {
  from = module.team.null_resource.team[0]
  to   = module.team.null_resource.team["red"]
}

moved {
  from = module.team.null_resource.team[1]
  to   = module.team.null_resource.team["blue"]
}
