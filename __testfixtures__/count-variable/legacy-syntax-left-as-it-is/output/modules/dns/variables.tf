variable "dns_entries" {
  type = "list"
}
