data "template_file" "motd" {
  template = "hello"
}

data "template_file" "banner" {
  template = "welcome"
}

resource "terraform_data" "motd" {
  triggers_replace = data.template_file.motd.rendered
}
