/**
 * # Hosts
 *
 * The header of the module's README.
 */
variable "size" {
  default = 1
}

data "template_file" "host" {
  count    = "${"${var.size + 1}" * 2}"
  template = "${file("${path.module}/host.tpl")}"

  vars = {
    name = "${format("%s-%d", "${path.module}", "${count.index}")}"
    size = "${var.size}"
    kind = "${var.size > 1
      ? "large"
    : "small"}"
    note = "${ /* why */ var.size}"
  }
}

resource "null_resource" "host" {
  triggers = {
    size                                         = "${var.size}"
    text                                         = "${upper("${data.template_file.host.0.rendered}")}"
    "${md5(data.template_file.host.0.rendered)}" = "key"
  }
}

data "template_cloudinit_config" "host" {
  part {
    content = "${data.template_file.host.0.rendered}"
  }
}

output "boot" {
  value = "${data.template_cloudinit_config.host.rendered}"
}

output "first" {
  value = ["${data.template_file.host.0.rendered}", "${var.size}"]
}
