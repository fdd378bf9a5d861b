variable "on" {
  type    = bool
  default = false
}

variable "names" {
  type    = list(string)
  default = []
}

data "template_file" "whole" {
  count    = var.on ? 1 : 0
  template = "whole $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "untyped_null" {
  count    = var.on ? 1 : 0
  template = "untyped_null $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "two_fallbacks" {
  count    = var.on ? 1 : 0
  template = "two_fallbacks $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "tested" {
  count    = var.on ? 1 : 0
  template = "tested $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "other_branch" {
  count    = var.on ? 1 : 0
  template = "other_branch $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "in_tuple" {
  count    = var.on ? 1 : 0
  template = "in_tuple $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "hashed" {
  count    = var.on ? 1 : 0
  template = "hashed $${name}"
  vars     = { name = var.names[0] }
}

output "whole" {
  value = data.template_file.whole[*].rendered
}

output "untyped_null" {
  value = { text = one(data.template_file.untyped_null[*].rendered) }
}

output "two_fallbacks" {
  value = [join("", data.template_file.two_fallbacks[*].rendered), try(data.template_file.two_fallbacks[0].rendered, "none")]
}

output "tested" {
  value = can(data.template_file.tested[0].rendered)
}

output "other_branch" {
  value = var.on ? data.template_file.other_branch[0].rendered : 5
}

output "in_tuple" {
  value = var.on ? [data.template_file.in_tuple[0].rendered] : []
}

output "hashed" {
  value = join("", data.template_file.hashed[*].id)
}
