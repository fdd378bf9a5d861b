locals {
  motd_rendered = "hello"

  banner_rendered = "welcome"
}

resource "terraform_data" "motd" {
  triggers_replace = local.motd_rendered
}
