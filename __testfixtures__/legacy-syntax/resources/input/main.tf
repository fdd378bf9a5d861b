provider "null" {
  alias = "second"
}

resource "null_resource" "first" {
  count = 2

  triggers {
    "k8s.io/name" = "web"
    Size          = "${count.index}"
  }

  lifecycle = {
    create_before_destroy = true
    ignore_changes        = ["triggers.Size", "triggers.k8s.io/name"]
  }
}

resource "null_resource" "second" {
  provider   = "null.second"
  depends_on = ["null_resource.first", "module.child"]

  provisioner "local-exec" {
    command    = "exit 1"
    when       = "destroy"
    on_failure = "continue"
  }

  lifecycle {
    ignore_changes = ["*"]
  }
}

data "template_file" "motd" {
  template = "Hello, $${name}"

  vars {
    name = "world"
  }
}

module "child" {
  source = "child"

  providers = {
    "null" = "null.second"
  }
}

output "sizes" {
  value      = ["${null_resource.first.*.triggers.Size}"]
  depends_on = ["null_resource.second"]
}

output "motd" {
  value = "${data.template_file.motd.rendered}"
}
