data "template_file" "shared" {
  template = "hello"
}

data "template_file" "computed" {
  template = "hello"
}

data "template_file" "pinned" {
  template = "hello"
}

locals {
  backend = "hello"
}

output "backend" {
  value = local.backend
}
