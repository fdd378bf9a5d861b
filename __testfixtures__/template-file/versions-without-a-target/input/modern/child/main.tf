variable "text" {
  type     = string
  nullable = false
}

data "template_file" "text" {
  template = var.text
}
