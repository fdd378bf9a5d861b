terraform {
  required_version = "~> 0.11.0"
}

data "template_file" "text" {
  template = "text"
}
