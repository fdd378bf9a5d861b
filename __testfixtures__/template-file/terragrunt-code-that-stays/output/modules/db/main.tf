data "template_file" "shared" {
  template = "hello"
}
