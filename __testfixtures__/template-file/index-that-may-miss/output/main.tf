variable "on" {
  type    = bool
  default = true
}

locals {
  switched = [for i in range(var.on ? 1 : 0) : "switched"]

  always = [for i in range(1) : "always"]

  single = "single"

  wrapped = var.on ? templatefile("${path.module}/number.tpl", { n = 5 }) : ""
}

resource "null_resource" "host" {
  count = 2

  triggers = {
    switched = try(local.switched[count.index], "")
    always   = can(local.always[count.index])
    single   = try([local.single][count.index], "none")
    first    = count.index == 0 ? local.single : ""
  }
}

output "wrapped" {
  value = [for i in range(2) : local.wrapped]
}
