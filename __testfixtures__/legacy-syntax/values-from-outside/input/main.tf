variable "debug" {
  default = true
}

variable "typed" {
  type    = "string"
  default = true
}

variable "offset" {
  default = 5
}

resource "null_resource" "half" {
  count = "${var.offset / 2}"

  triggers = {
    debug  = "${var.debug}"
    isOne  = "${var.debug == 1}"
    typed  = "${var.typed}"
    offset = "${var.offset / 2}"
  }
}
