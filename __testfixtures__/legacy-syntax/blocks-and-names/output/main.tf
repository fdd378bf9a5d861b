variable "labels" {
  default = {
    "k8s.io/role" = "node"
    "app.tier"    = "web"
    "for"         = "shop"
  }
}

locals {
  limits = {
    cpu = {
      max = "2"
    }
  }

  dotted = {
    "log.level" = "info"
  }
}

module "echo" {
  source = "./modules/echo"

  settings = { a = "1", b = "2" }
}

output "labels" {
  value = "${var.labels}"
}

output "fixed" {
  value = {
    ok = "yes"
  }
}

output "rest" {
  value = "${jsonencode(local.limits)} ${jsonencode(local.dotted)} ${module.echo.text}"
}
