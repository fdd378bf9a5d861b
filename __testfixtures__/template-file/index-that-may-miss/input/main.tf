variable "on" {
  type    = bool
  default = true
}

data "template_file" "switched" {
  count    = var.on ? 1 : 0
  template = "switched"
}

data "template_file" "always" {
  count    = 1
  template = "always"
}

data "template_file" "single" {
  template = "single"
}

data "template_file" "wrapped" {
  count    = var.on ? 1 : 0
  template = file("${path.module}/number.tpl")
  vars     = { n = 5 }
}

resource "null_resource" "host" {
  count = 2

  triggers = {
    switched = try(data.template_file.switched[count.index].rendered, "")
    always   = can(data.template_file.always[count.index].rendered)
    single   = try(data.template_file.single.*.rendered[count.index], "none")
    first    = count.index == 0 ? data.template_file.single.*.rendered[count.index] : ""
  }
}

output "wrapped" {
  value = [for i in range(2) : try(element(data.template_file.wrapped.*.rendered, i), "")]
}
