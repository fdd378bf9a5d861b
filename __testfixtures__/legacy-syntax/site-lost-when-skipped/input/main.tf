variable "zones" {
  default = ["a", "b"]
}

variable "tags" {
  default = {
    Team = "web"
  }
}

data "template_file" "script" {
  template = "debug=$${debug}"

  vars {
    debug = true
  }
}

output "script" {
  value = "run ${data.template_file.script.rendered}"
}

output "quorum" {
  value = "${length(var.zones) / 2 + 1}"
}

output "zones" {
  value = ["${var.zones}"]
}
