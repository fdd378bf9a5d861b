terraform {
  required_version = ">= 1.7"
}

resource "template_file" "motd" {
  template = "text"
}
