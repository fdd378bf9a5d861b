terraform {
  required_version = "< 0.12"
}

data "template_file" "text" {
  template = "text"
}
