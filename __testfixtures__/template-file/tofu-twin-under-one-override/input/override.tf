data "template_file" "motd" {
  vars = { a = "b" }
}
