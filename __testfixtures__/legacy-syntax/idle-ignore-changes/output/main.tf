data "template_file" "name" {
  template = "$${owner}-cluster"

  vars = {
    owner = "demo"
  }
}

resource "null_resource" "bootstrap" {
  triggers = {
    name = "${data.template_file.name.rendered}"
  }
}

output "name" {
  value = "${null_resource.bootstrap.triggers.name}"
}

resource "kubernetes_secret" "tls" {
  lifecycle {
    ignore_changes = [data.tls, metadata]
  }
}
