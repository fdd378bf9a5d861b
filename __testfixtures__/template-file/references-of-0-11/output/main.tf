locals {
  single = "single"

  counted = "counted"
}

output "all" {
  value      = [local.single, local.counted]
  depends_on = [local.single]
}
