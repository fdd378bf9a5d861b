variable "path" {
  default = "number.tpl"
}

locals {
  printed = [for i in range(2) : templatefile(var.path, { n = "1" })]

  written_rendered = templatefile(var.path, { n = "2" })

  compared = tostring(templatefile(var.path, { n = "3" }))

  given_out_rendered = tostring(templatefile(var.path, { n = "4" }))

  written   = local.written_rendered
  given_out = local.given_out_rendered
}

data "cloudinit_config" "written" {
  part {
    content = local.written
  }
}

output "texts" {
  value = [
    join(",", local.printed),
    base64encode(element(local.printed, 1)),
    "${local.compared}!",
    local.compared == "4",
    local.given_out,
    data.cloudinit_config.written.rendered,
  ]
}
