variable "records" {
  type = "list"
}

resource "null_resource" "zone" {}

resource "null_resource" "record" {
  count      = "${length(var.records)}"
  depends_on = ["null_resource.zone"]

  triggers {
    host = "${lookup(var.records[count.index], "name")}.example.com"
  }
}

output "hosts" {
  value = ["${null_resource.record.*.triggers.host}"]
}
