data "template_file" "motd" {
  template = "terraform $${a}"
}
