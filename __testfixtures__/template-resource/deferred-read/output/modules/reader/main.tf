data "local_file" "hosts" {
  filename = "/etc/hosts"
}
