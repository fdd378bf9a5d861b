data "template_file" "motd" {
  template = "tofu $${a}"
}
