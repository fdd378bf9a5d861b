locals {
  replaced = templatefile("${path.module}/replaced.tpl", { n = "1" })

  supplied = templatefile("${path.module}/supplied.tpl", { n = 1 })
}
