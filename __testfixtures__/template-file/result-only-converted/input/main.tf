variable "path" {
  default = "number.tpl"
}

data "template_file" "printed" {
  count    = 2
  template = file(var.path)
  vars     = { n = "1" }
}

data "template_file" "written" {
  template = file(var.path)
  vars     = { n = "2" }
}

data "template_file" "compared" {
  template = file(var.path)
  vars     = { n = "3" }
}

data "template_file" "given_out" {
  template = file(var.path)
  vars     = { n = "4" }
}

locals {
  written   = data.template_file.written.rendered
  given_out = data.template_file.given_out.rendered
}

data "cloudinit_config" "written" {
  part {
    content = local.written
  }
}

output "texts" {
  value = [
    join(",", data.template_file.printed.*.rendered),
    base64encode(element(data.template_file.printed.*.rendered, 1)),
    "${data.template_file.compared.rendered}!",
    data.template_file.compared.rendered == "4",
    local.given_out,
    data.cloudinit_config.written.rendered,
  ]
}
