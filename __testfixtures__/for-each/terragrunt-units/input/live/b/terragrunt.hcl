terraform {
  source = "../../modules/users"
}

generate "locals" {
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = "locals {}"
}

locals {
  users = ["bo", "ines"]
}

inputs = {
  users = concat(local.users, ["al"])
}
