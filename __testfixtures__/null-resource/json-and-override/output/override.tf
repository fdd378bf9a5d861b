resource "terraform_data" "c" {
  triggers_replace = { size = "2" }

  lifecycle {
    ignore_changes = [triggers_replace]
  }
}
