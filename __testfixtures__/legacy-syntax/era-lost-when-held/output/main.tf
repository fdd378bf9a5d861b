# tfshift-todo: changed-meaning: broken.tf may be written for 0.11, and was not rewritten to keep the values that 0.11 gave it.
variable "zones" {
  default = ["a", "b"]
}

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
