locals {
  single = "single"
}

locals {
  counted = [for i in range("1") : "counted"]
}

output "all" {
  value      = ["${local.single}", "${local.counted[0]}"]
  depends_on = [local.single]
}
