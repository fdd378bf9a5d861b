variable "items" {
  type = list(string)
}

locals {
  total = tostring(length(var.items))
  last  = length(var.items) - 1
}

resource "terraform_data" "item" {
  count = length(var.items)

  input = ["of ${length(var.items)}", tostring(length(var.items)) == "2", local.last]
}

output "total" {
  value = local.total
}
