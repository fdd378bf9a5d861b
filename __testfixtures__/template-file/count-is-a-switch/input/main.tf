variable "on" {
  type    = bool
  default = false
}

variable "names" {
  type    = list(string)
  default = []
}

variable "token" {
  type      = string
  default   = "secret"
  sensitive = true
}

locals {
  instances = var.on ? 1 : 0
}

data "template_file" "padded" {
  count    = var.on ? 1 : 0
  template = file("${path.module}/name.tpl")
  vars     = { name = var.names[0] }
}

data "template_file" "inverse" {
  count    = var.on ? 0 : 1
  template = "inverse $${name}"
  vars     = { name = "node-${count.index}" }
}

data "template_file" "named" {
  count    = local.instances
  template = "named $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "secret" {
  count    = var.on ? 1 : 0
  template = file("${path.module}/name.tpl")
  vars     = { name = var.token }
}

data "template_file" "secret_switch" {
  count    = var.token == "" ? 1 : 0
  template = "secret_switch $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "optional" {
  count    = var.on ? 1 : 0
  template = "optional $${name}"
  vars     = { name = var.names[0] }
}

data "template_file" "script" {
  count    = var.on && length(var.names) > 0 ? 1 : 0
  template = <<-EOT
    echo $${name}
  EOT

  vars = {
    # The first is the leader.
    name = "${data.template_file.named[count.index].rendered}"
  }
}

resource "null_resource" "node" {
  count    = var.on ? 1 : 0
  triggers = { text = data.template_file.named[count.index].rendered, id = data.template_file.named[0].id }
}

resource "null_resource" "maybe" {
  triggers = { text = var.on ? data.template_file.named.0.rendered : "off" }
}

data "template_cloudinit_config" "boot" {
  part {
    content  = "boot"
    filename = one(data.template_file.optional[*].rendered)
  }
}

output "padded" {
  value = [
    element(concat(data.template_file.padded.*.rendered, [""]), 0),
    concat(data.template_file.padded[*].rendered, [""])[0],
    coalescelist(data.template_file.padded[*].rendered, [""])[0],
    try(data.template_file.padded[0].rendered, ""),
    "${join("", data.template_file.padded.*.rendered)}",
  ]
}

output "inverse" {
  value = try(data.template_file.inverse[0].rendered, "none")
}

output "secret" {
  value = [join("", data.template_file.secret[*].rendered), join("", data.template_file.secret_switch[*].rendered)]
}

output "script" {
  value = join("", data.template_file.script[*].rendered)
}

output "boot" {
  value = data.template_cloudinit_config.boot.rendered
}
