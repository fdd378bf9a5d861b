resource "template_file" "motd" {
  vars = {
    name = "b"
  }
}
