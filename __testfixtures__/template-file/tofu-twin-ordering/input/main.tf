data "template_file" "motd" {
  template = "hello"

  depends_on = [terraform_data.first]
}
