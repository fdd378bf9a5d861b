terraform {
  source = "../../modules/db"
}

generate "versions" {
  path      = "versions.tf"
  if_exists = "overwrite"
  contents  = <<EOF
terraform {
  required_providers {
    template = { source = "hashicorp/template" }
  }
}
EOF
}
