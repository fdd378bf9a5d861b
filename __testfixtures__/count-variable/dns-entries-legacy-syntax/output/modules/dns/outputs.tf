output "records_given" {
  value = "${length(var.dns_entries)}"
}

output "records_declared" {
  value = "${tostring(length(var.dns_entries))}"
}
