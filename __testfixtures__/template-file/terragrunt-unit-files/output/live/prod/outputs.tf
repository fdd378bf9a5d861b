locals {
  motd = "taken"
}

locals {
  own = "${local.motd}!"
}

output "motd" {
  value = local.motd_rendered
}

output "own" {
  value = local.own
}
