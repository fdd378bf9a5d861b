resource "terraform_data" "first" {
  input = "x"
}

variable "labels" {
  type    = map(string)
  default = { team = "core" }
}

data "template_file" "commented" {
  count    = 2
  template = <<-EOT
    host $${name}-$${index}
      port $${index + 80}
  EOT

  vars = {
    name  = "web" # the tier
    index = count.index
  }
}

data "template_file" "computed" {
  template = "team=$${team}"
  vars     = var.labels
}

data "template_file" "ordered" {
  template = "$${name}!"

  vars = {
    name  = "late"
    after = terraform_data.first.output
  }
}

data "template_file" "only_ordered" {
  template = "constant"

  vars = {
    after = terraform_data.first.output
  }
}

resource "terraform_data" "second" {
  input = [data.template_file.commented[*].rendered, data.template_file.computed.rendered, data.template_file.ordered.rendered]
}

resource "terraform_data" "third" {
  input = data.template_file.only_ordered.rendered
}
