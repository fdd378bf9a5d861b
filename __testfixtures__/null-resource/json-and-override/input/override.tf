resource "null_resource" "c" {
  triggers = { size = 2 }

  lifecycle {
    ignore_changes = [triggers]
  }
}
