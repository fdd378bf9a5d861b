locals {
  # TODO
  t = templatefile("${path.module}/t.tpl", {
    x = 1 # TODO: more
  })
}

output "t" {
  value = local.t
}
