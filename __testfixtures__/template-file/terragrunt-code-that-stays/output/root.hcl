generate "backend" {
  path      = "backend.tf"
  if_exists = "overwrite"
  contents  = "terraform {\n backend \"local\" { path = \"${get_terragrunt_dir()}/state\" }\n}\n"
}

generate "shared" {
  path      = "shared.tf"
  if_exists = "overwrite"
  contents  = <<EOF
output "shared" {
  value = data.template_file.shared.rendered
}
EOF
}
