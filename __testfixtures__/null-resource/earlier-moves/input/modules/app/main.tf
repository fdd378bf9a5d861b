resource "null_resource" "step" {
  for_each = toset(["a"])
}
