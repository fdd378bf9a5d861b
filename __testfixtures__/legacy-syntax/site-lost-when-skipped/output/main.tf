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
  value = "run ${local.script}"
}

output "quorum" {
  value = "${length(var.zones) / 2 + 1}"
}

output "zones" {
  value = ["${var.zones}"]
}
