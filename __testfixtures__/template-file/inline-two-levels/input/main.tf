variable "port" {
  type    = number
  default = 8080
}

locals {
  row = "%%{ for i in [1, 2] }$${i}/$${shard} %%{ endfor }"
}

data "template_file" "sign_apart" {
  template = "port ${"$"}{port}, not ${"$"}${"$"}{port}"
  vars     = { port = var.port }
}

data "template_file" "stripped_to_one_value" {
  template = "$${port ~}\n"
  vars     = { port = var.port }
}

data "template_file" "instance_keys" {
  for_each = toset(["a", "b"])
  template = "${each.key}-${each.value}:$${port}"
  vars     = { port = var.port }
}

data "template_file" "outer_directives" {
  template = <<-EOT
    upstream {
    %{if var.port > 0}
      listen $${port}
    %{endif}
    %{for n in [1, 2]~}
      $${name}${n}   %{~if n > 1} last $${port}  %{~endif}
    %{endfor~}
    }
  EOT
  vars     = { port = var.port, name = "web" }
}

data "template_file" "inner_inside_outer" {
  template = <<-EOT
    start
    %{if var.port > 0}
      a %%{ if port == "8080" ~} usual %%{ endif ~} b
    %{endif}
  EOT
  vars     = { port = var.port }
}

data "template_file" "sign_ends_line" {
  template = <<EOT
%%{ if port > 0 }
load 50%
  %%{~ endif }.
EOT
  vars     = { port = var.port }
}

data "template_file" "branches" {
  template = var.port > 0 ? "listen $${port}" : "closed, was $${port == \"0\"}"

  vars = {
    # Zero closes the listener.
    port = var.port
  }
}

data "template_file" "optional" {
  template = var.port > 0 ? "listen $${port}" : null
  vars     = { port = var.port }
}

data "template_file" "borrowed_loop" {
  count    = 2
  template = local.row
  vars     = { shard = count.index }
}

data "template_file" "assembled" {
  template = jsonencode({ workspace = terraform.workspace, name = terraform_data.name.output })
}

resource "terraform_data" "name" {
  input = "web"
}

output "texts" {
  value = [
    data.template_file.sign_apart.rendered,
    data.template_file.stripped_to_one_value.rendered,
    values(data.template_file.instance_keys)[*].rendered,
    data.template_file.outer_directives.rendered,
    data.template_file.inner_inside_outer.rendered,
    data.template_file.sign_ends_line.rendered,
    data.template_file.branches.rendered,
    data.template_file.optional.rendered,
    data.template_file.borrowed_loop[*].rendered,
    data.template_file.assembled.rendered,
  ]
}
