include {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules/app"
}

generate "computed" {
  path      = "computed.tf"
  if_exists = "overwrite"
  contents  = file("computed.tpl")
}
