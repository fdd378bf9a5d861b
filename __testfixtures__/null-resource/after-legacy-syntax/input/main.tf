variable "size" {
  default = 2
}

resource "null_resource" "a" {
  triggers {
    size = "${var.size}"
  }

  lifecycle {
    ignore_changes = ["triggers"]
  }
}

resource "null_resource" "b" {
  depends_on = ["null_resource.a"]
}

data "null_data_source" "names" {
  inputs {
    first = "a"
  }
}

output "first" {
  value = "${data.null_data_source.names.outputs["first"]}"
}
