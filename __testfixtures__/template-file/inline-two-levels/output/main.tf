variable "port" {
  type    = number
  default = 8080
}

locals {
  sign_apart = "port ${var.port}, not $${port}"

  stripped_to_one_value = tostring(var.port)

  instance_keys = { for key, value in toset(["a", "b"]) : key => "${key}-${value}:${var.port}" }

  outer_directives = <<-EOT
    upstream {
    %{if var.port > 0}
      listen ${var.port}
    %{endif}
    %{for n in [1, 2]~}
      web${n}   %{~if n > 1} last ${var.port}  %{~endif}
    %{endfor~}
    }
  EOT

  inner_inside_outer = <<EOT
start
%{if var.port > 0}
  a %{if tostring(var.port) == "8080"~} usual %{endif~} b
%{endif}
EOT

  sign_ends_line = <<EOT
%{if var.port > 0}
load 50% %{~endif}.
EOT

  branches = var.port > 0 ? "listen ${local.branches_values.port}" : "closed, was ${local.branches_values_2.port == "0"}"

  branches_values = {
    # Zero closes the listener.
    port = var.port
  }

  branches_values_2 = {
    # Zero closes the listener.
    port = tostring(var.port)
  }

  optional = var.port > 0 ? "listen ${var.port}" : ""

  borrowed_loop = [for index in range(2) : "%{for i in [1, 2]}${i}/${index} %{endfor}"]

  assembled = jsonencode({ workspace = terraform.workspace, name = terraform_data.name.output })
}

resource "terraform_data" "name" {
  input = "web"
}

output "texts" {
  value = [
    local.sign_apart,
    local.stripped_to_one_value,
    values(local.instance_keys),
    local.outer_directives,
    local.inner_inside_outer,
    local.sign_ends_line,
    local.branches,
    local.optional,
    local.borrowed_loop,
    local.assembled,
  ]
}
