# Written for Terraform 0.11. No version since can load it.

variable "tags" {
  type = "map"

  default {
    Team = "web"
  }
}

module "dns" {
  source = "modules/dns"

  records = [
    { name = "www" ttl = "300" },
    { name = "api" ttl = "60" },
  ]
}

output "hosts" {
  value = ["${module.dns.hosts}"]
}

output "tags" {
  value = "${merge(var.tags, map("Name", "shop"))}"
}
