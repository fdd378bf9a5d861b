resource "template_file" "motd" {
  template = "text"
}
