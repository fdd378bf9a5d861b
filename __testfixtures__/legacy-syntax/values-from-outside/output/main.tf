variable "debug" {
  default = true
}

variable "typed" {
  type    = string
  default = true
}

variable "offset" {
  default = 5
}

resource "null_resource" "half" {
  count = "${floor(var.offset / 2)}"

  # tfshift-todo: changed-meaning: A "true" or "false" from outside the tree was not "1" or "0" in 0.11: check `var.typed`.
  triggers = {
    debug  = "${var.debug == true ? "1" : var.debug == false ? "0" : var.debug}"
    isOne  = "${contains([true, 1, "1"], var.debug)}"
    typed  = "${var.typed ? "1" : "0"}"
    offset = "${(var.offset - var.offset % 2) / 2}"
  }
}
