terraform {
  required_version = ">= 0.11.7, < 2.0"
}

data "template_file" "text" {
  template = "text"
}
