variable "text" {
  type    = string
  default = "hello $${name}"
}

data "template_file" "greeting" {
  template = var.text
  vars     = { name = "ann" }
}

output "greeting" {
  value = data.template_file.greeting.rendered
}
