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

generate "moved_terraform_data_user" {
  path      = "moved_terraform_data_user.tf"
  if_exists = "overwrite_terragrunt"
  contents  = <<-EOT
    moved {
      from = terraform_data.user[0]
      to   = terraform_data.user["bo"]
    }

    moved {
      from = terraform_data.user[1]
      to   = terraform_data.user["ines"]
    }

    moved {
      from = terraform_data.user[2]
      to   = terraform_data.user["al"]
    }
  EOT
}
