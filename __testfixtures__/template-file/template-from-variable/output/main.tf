terraform {
  required_version = ">= 1.9"
}

variable "custom_script" {
  type    = string
  default = ""
}

variable "epilogue" {
  type    = string
  default = null
}

locals {
  script_source = coalesce(var.custom_script, file("${path.module}/default.tpl"))

  script = tostring(templatestring(local.script_source, {
    cluster = "main"
    size    = "3"
  }))

  epilogue_source = var.epilogue == null ? "" : var.epilogue

  epilogue = tostring(templatestring(local.epilogue_source, {
    cluster = "main"
  }))
}

output "script" {
  value = [local.script, local.epilogue]
}
