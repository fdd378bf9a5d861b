resource "terraform_data" "first" {
  input = "x"
}

variable "labels" {
  type    = map(string)
  default = { team = "core" }
}

locals {
  commented = [for i in range(2) : <<-EOT
    host ${local.commented_values[i].name}-${local.commented_values[i].index}
      port ${local.commented_values[i].index + 80}
  EOT
  ]

  commented_values = [for i in range(2) : {
    name  = "web" # the tier
    index = i
  }]

  computed = "team=${local.computed_values.team}"

  computed_values = var.labels == null ? {} : {
    for name, text in var.labels : name => text
    if contains(["team"], name)
  }

  ordered = "${local.ordered_values.name}!"

  ordered_values = {
    name  = "late"
    after = terraform_data.first.output
  }

  only_ordered = "constant"
}

resource "terraform_data" "second" {
  input = [local.commented, local.computed, local.ordered]
}

resource "terraform_data" "third" {
  input = local.only_ordered

  depends_on = [terraform_data.first]
}
