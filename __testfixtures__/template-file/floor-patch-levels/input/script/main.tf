terraform {
  required_version = ">= 0.12"
}

data "template_file" "script" {
  template = "for i in range(3): print(i)"
}

output "script" {
  value = data.template_file.script.rendered
}
