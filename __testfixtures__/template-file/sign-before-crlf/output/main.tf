locals {
  load = <<EOT
%{if 80 > 0}
load 50%
  %{~endif}.
EOT
}

output "load" {
  value = local.load
}
