terraform {
  required_version = ">= 1.5"
}

resource "template_file" "motd" {
  template = "text"
}
