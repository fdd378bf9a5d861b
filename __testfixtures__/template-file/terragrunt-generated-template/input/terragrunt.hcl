generate "texts" {
  path      = "texts.tf"
  if_exists = "overwrite"
  contents  = <<EOF
locals {
  text = "${get_env("GREETING", "hello")} $${"$"}{name}"
}
EOF
}
