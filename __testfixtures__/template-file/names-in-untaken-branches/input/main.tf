variable "settings" {
  type    = map(string)
  default = { mode = "plain" }
}

data "template_file" "written" {
  template = file("${path.module}/mode.tpl")

  vars = {
    mode = "plain"
  }
}

data "template_file" "computed" {
  template = file("${path.module}/mode.tpl")
  vars     = var.settings
}

data "template_file" "inline" {
  template = "%%{ if mode == \"tls\" }$${certificate}%%{ else }none%%{ endif }"
  vars     = { mode = "plain" }
}

output "all" {
  value = [data.template_file.written.rendered, data.template_file.computed.rendered, data.template_file.inline.rendered]
}
