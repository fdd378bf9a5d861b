data "template_file" "key" {
  template = "$${file(\"made.pem\")}"
}
