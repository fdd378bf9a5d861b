variable "zones" {
  default = ["a", "b"]
}

# tfshift-todo: changed-meaning: 0.11 merged `Team` into the value of `tags` in terraform.tfvars, and later versions do not.
variable "tags" {
  default = {
    Team = "web"
  }
}

# tfshift-todo: changed-meaning: If `debug` of the former `data.template_file.script` last ran on 0.11, its value changes. To 0.11 a bare `true` or `false` was "1" or "0".
locals {
  script = "debug=true"
}

output "script" {
  value = local.script
}

output "quorum" {
  # tfshift-todo: changed-meaning: If `value` last ran on 0.11, its value changes. 0.11 divided whole numbers without a remainder.
  value = "${length(var.zones) / 2 + 1}"
}

output "zones" {
  # tfshift-todo: maybe-wrapped-list: These brackets hold a list, which 0.11 flattened and later versions do not.
  value = ["${var.zones}"]
}
