resource "null_resource" "a" {
  triggers = { since = "x" }

  lifecycle {
    ignore_changes = ["triggers", "triggers[\"since\"]"]
  }
}

resource "null_resource" "b" {
  depends_on = ["null_resource.a"]
}
