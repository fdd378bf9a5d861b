resource "null_resource" "first" {
  count = 2
}

resource "null_resource" "second" {
  depends_on = [null_resource.first]

  lifecycle {
    ignore_changes = [triggers]
  }
}

output "ids" {
  # tfshift-todo: maybe-wrapped-list: These brackets hold a list, which 0.11 flattened and later versions do not.
  value = ["${null_resource.first.*.id}"]
}
