resource "null_resource" "c" {
  triggers = { size = 1 }
}
