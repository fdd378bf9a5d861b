locals {
  motd = "taken"

  own = "${local.motd}!"
}

output "motd" {
  value = local.motd_rendered
}

output "own" {
  value = local.own
}
