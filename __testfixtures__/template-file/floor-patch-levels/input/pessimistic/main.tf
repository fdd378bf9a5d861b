terraform {
  required_version = "~> 0.12"
}

data "template_file" "host" {
  template = "host-$${n}"
  count    = 2
  vars     = { n = count.index }
}

output "hosts" {
  value = data.template_file.host[*].rendered
}
