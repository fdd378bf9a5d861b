variable "name" {
  description = "Becomes $${name}-web"
  default     = "shop"
}

locals {
  flags = chomp(<<EOF
--verbose \
--name=web
EOF
  )

  greeting = <<EOF
Hello, ${var.name~}
EOF

  probe = <<EOF
curl -w %%{http_code} ${var.name}
EOF
}

output "two_lines" {
  value = "${upper("one\ntwo")}"
}

output "many_lines" {
  value = "${upper(chomp(<<EOT
Dear "${var.name}",
the path is C:\apps.

Regards
EOT
  ))}"
}

output "whole_lines" {
  value = "${var.name == "" ? "" : <<EOT
a
b
c
EOT
  }d"
}

output "ends_in_value" {
  value = "${upper(<<EOT
a
b
c
${var.name~}
EOT
  )}"
}

output "escapes" {
  value = "AB\u000b %%{x}"
}

output "heredocs" {
  value = "${local.flags}|${local.greeting}|${local.probe}"
}
