variable "script" {
  type = string
}

locals {
  boot = tostring(templatefile(var.script, { name = "web" }))
}

resource "terraform_data" "vm" {
  triggers_replace = local.boot
}
