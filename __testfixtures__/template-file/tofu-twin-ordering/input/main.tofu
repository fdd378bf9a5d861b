data "template_file" "motd" {
  template = "hello"
}
