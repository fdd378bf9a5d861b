variable "settings" {
  type    = map(string)
  default = { mode = "plain" }
}

locals {
  written = templatefile("${path.module}/mode.tpl", {
    mode        = "plain"
    certificate = null
    upstream    = null
  })

  computed = templatefile("${path.module}/mode.tpl", merge({ certificate = null, upstream = null }, var.settings == null ? {} : {
    for name, text in var.settings : name => text
    if contains(["mode", "certificate", "upstream"], name)
  }))

  inline = "%{if "plain" == "tls"}${null}%{else}none%{endif}"
}

output "all" {
  value = [local.written, local.computed, local.inline]
}
