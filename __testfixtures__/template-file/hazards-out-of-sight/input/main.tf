variable "lines" {
  type = list(string)
}

variable "flavour" {
  type = string
}

locals {
  dollar = "$"
}

data "template_file" "looped_lines" {
  template = "%{for line in var.lines}${line}%{endfor}"
  vars     = { host = "web" }
}

data "template_file" "sign_from_local" {
  template = "${local.dollar}{host}"
  vars     = { host = "web" }
}

data "template_file" "crossed_directives" {
  template = "%{if var.flavour == "a"}%%{ if on }%{else}%%{ if !on }%{endif}x%%{ endif }"
  vars     = { on = true }
}

data "template_file" "computed_name" {
  template = file("${path.module}/${var.flavour}.boot")
}

data "template_file" "flattened" {
  template = "$${jsonencode(flatten([[a], [a]]))}"
  vars     = { a = "1" }
}

data "template_file" "shown_whole" {
  template = file("${path.module}/share.tpl")
  vars     = { share = 5 }
}

output "whole" {
  value = data.template_file.shown_whole
}

resource "terraform_data" "writer" {}

module "late" {
  source     = "./late"
  depends_on = [terraform_data.writer]
}

data "template_file" "listed" {
  for_each = { for image in [{ name = "debian", script = "debian.boot" }] : image.name => image }
  template = file(join("/", [path.module, each.value.script]))
}
