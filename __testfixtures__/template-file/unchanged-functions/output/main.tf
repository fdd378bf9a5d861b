locals {
  fine = templatefile("${path.module}/fine.tpl", { a = "x,y,z", n = 7 })
}

output "fine" {
  value = local.fine
}
