terraform {
  source = "../../modules//app"
}

generate "backend" {
  path      = "backend.tf"
  if_exists = "overwrite"
  contents  = "terraform {\n backend \"local\" { path = \"${get_terragrunt_dir()}/state\" }\n}\n"
}

generate "extra" {
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = <<-EOF
    locals {
      banner = "$${path.module}"
    }
    output "banner" { value = local.banner_rendered }
  EOF
}
