provider "template" {}

resource "template_file" "motd" {
  template = "text"
}
