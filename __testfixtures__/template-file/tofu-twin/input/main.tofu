data "template_file" "tool" {
  template = "tofu"
}
