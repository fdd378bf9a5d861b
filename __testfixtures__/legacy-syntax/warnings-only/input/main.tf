resource "null_resource" "first" {
  count = 2
}

resource "null_resource" "second" {
  depends_on = ["null_resource.first"]

  lifecycle {
    ignore_changes = ["triggers"]
  }
}

output "ids" {
  value = ["${null_resource.first.*.id}"]
}
