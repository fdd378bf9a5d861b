include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules/users"
}

generate "moved_terraform_data_user" {
  path      = "moved_terraform_data_user.tf"
  if_exists = "overwrite_terragrunt"
  contents  = <<-EOT
    moved {
      from = terraform_data.user[0]
      to   = terraform_data.user["ines"]
    }

    moved {
      from = terraform_data.user[1]
      to   = terraform_data.user["bo"]
    }
  EOT
}
