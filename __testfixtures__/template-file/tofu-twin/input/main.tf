data "template_file" "tool" {
  template = "terraform"
}
