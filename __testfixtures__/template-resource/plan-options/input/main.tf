resource "template_file" "motd" {
  template = "hello"
}
