data "template_file" "shared" {
  template = "hello"
}

data "template_file" "computed" {
  template = "hello"
}

data "template_file" "pinned" {
  template = "hello"
}

data "template_file" "backend" {
  template = "hello"
}

output "backend" {
  value = data.template_file.backend.rendered
}
