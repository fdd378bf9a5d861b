variable "sites" {
  type = map(object({ port = number }))
  default = {
    shop = { port = 8443 }
    blog = { port = 8080 }
  }
}

locals {
  site = { for key, value in var.sites : key => templatefile("${path.module}/site.tpl", {
    name = key
    port = tostring(value.port)
  }) }

  fallback = { for key, value in toset(["status", "admin"]) : key => templatefile("${path.module}/site.tpl", {
    name = value
    port = "80"
  }) }
}

resource "terraform_data" "site" {
  for_each = local.site
  input    = "# ${each.key}\n${each.value}"
}

output "by_name" {
  value = local.site
}

output "fallbacks" {
  value = values(local.fallback)
}

output "admin" {
  value = local.fallback["admin"]
}
