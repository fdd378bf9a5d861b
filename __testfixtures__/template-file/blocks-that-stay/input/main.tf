variable "flavour" {
  type      = string
  sensitive = true
}

data "template_file" "secret_path" {
  template = file("${path.module}/${var.flavour}.tpl")
}

data "template_file" "many" {
  count    = 2000
  template = "x"
}

data "template_file" "odd" {
  template = "x"
  variables = {}
}

data "template_file" "mocked" {
  template = "x"
}

data "template_file" "unread" {
  template = "x"
}

# tfshift-ignore: template-file pinned by a contract test
data "template_file" "ignored" {
  template = "x"
}

check "renders" {
  data "template_file" "scoped" {
    template = "x"
  }

  assert {
    condition     = data.template_file.scoped.rendered == "x"
    error_message = "Unexpected text."
  }
}
