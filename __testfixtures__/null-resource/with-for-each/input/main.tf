locals {
  users = ["ann", "bob"]
}

resource "null_resource" "user" {
  count = length(local.users)

  triggers = {
    name = local.users[count.index]
  }
}

module "team" {
  source = "./modules/team"
  names  = ["red", "blue"]
}
