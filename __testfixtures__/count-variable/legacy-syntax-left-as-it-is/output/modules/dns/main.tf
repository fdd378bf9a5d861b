resource "null_resource" "record" {
  count = "${length(var.dns_entries)}"

  provisioner "local-exec" {
    command = "echo one of ${length(var.dns_entries)} records"
  }
}
