variable "overrides" {
  type    = any
  default = {}
}

variable "footer_vars" {
  type    = map(string)
  default = null
}

locals {
  defaults = {
    workers = 4
    verbose = false
  }

  settings = templatefile("${path.module}/settings.tpl", {
    for name, text in merge(local.defaults, var.overrides) : name => tostring(text)
    if contains(["workers", "verbose"], name)
  })

  footer = templatefile("${path.module}/footer.tpl", {})
}

output "settings" {
  value = "${local.settings}${local.footer}"
}
