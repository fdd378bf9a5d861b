variable "name" {
  description = "Becomes ${name}-web"
  default     = "shop"
}

locals {
  flags = <<EOF
--verbose \
--name=webEOF

  greeting = <<EOF
Hello, ${var.name}EOF

  probe = <<EOF
curl -w %{http_code} ${var.name}
EOF
}

output "two_lines" {
  value = "${upper("one
two")}"
}

output "many_lines" {
  value = "${upper("Dear \"${var.name}\",
the path is C:\\apps.

Regards")}"
}

output "whole_lines" {
  value = "${var.name == "" ? "" : "a
b
c
"}d"
}

output "ends_in_value" {
  value = "${upper("a
b
c
${var.name}")}"
}

output "escapes" {
  value = "\x41\102\v %{x}"
}

output "heredocs" {
  value = "${local.flags}|${local.greeting}|${local.probe}"
}
