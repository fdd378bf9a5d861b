resource "terraform_data" "first" {}

resource "terraform_data" "second" {
  input = data.template_file.motd.rendered
}
