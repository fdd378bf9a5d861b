variable "region" { description = "Where to run" default = "eu" }

variable "zone"
{
  default =
    "a",
}

variable "sizes" {
  default = { small = "1" medium = "2" /* the usual */ large = "3" }
}

variable "limits" {
  default = {
    cpu = "2"
    , memory = "4"
    disk =
      "8"
  }
}

locals {
  first = "1" second = "2" # both are needed

  rules = [{
    port = "22"

    options {
      "log" = "yes"
    }
  }]
}

output "place" { value = "${var.region}-${var.zone}" } output "sizes" { value = "${var.sizes}" }

output "rest" {
  value = "${local.first}${local.second} ${var.limits["memory"]}${var.limits["disk"]} ${length(local.rules)}"
}
