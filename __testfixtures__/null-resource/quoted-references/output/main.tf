resource "terraform_data" "a" {
  triggers_replace = { since = "x" }

  lifecycle {
    ignore_changes = ["triggers_replace", "triggers_replace.since"]
  }
}

moved {
  from = null_resource.a
  to   = terraform_data.a
}

resource "terraform_data" "b" {
  depends_on = ["terraform_data.a"]
}

moved {
  from = null_resource.b
  to   = terraform_data.b
}
