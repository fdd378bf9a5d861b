variable "replicas" {
  type    = string
  default = "3"
}

# tfshift-todo: changed-meaning: 0.11 merged `Team` into the value of `tags` in prod.tfvars, and later versions do not.
variable "tags" {
  type    = map(string)
  default = { Team = "web" }
}

output "quorum" {
  # tfshift-todo: changed-meaning: If `value` last ran on 0.11, its value changes. 0.11 divided whole numbers without a remainder.
  value = "${var.replicas / 2 + 1}"
}
