variable "script" {}
variable "port" {}
variable "role" {}
variable "zone" {}

variable "sizes" {
  type    = map(any)
  default = { small = "2" }
}

data "template_file" "boot" {
  template = file("${path.module}/${var.script}")
  vars = {
    port = var.port
  }
}

data "template_file" "checks" {
  template = file("${path.module}/checks.tpl")
  vars = {
    role = var.role
    zone = var.zone
    size = var.sizes["small"]
  }
}

output "boot" {
  value = data.template_file.boot.rendered
}

output "checks" {
  value = data.template_file.checks.rendered
}
