variable "token" {
  default   = "example"
  sensitive = true
}

variable "labels" {
  type    = map(string)
  default = { name = "web" }
}

locals {
  texts = {
    name = file("${path.module}/name.tpl")
  }
}

resource "terraform_data" "network" {}

resource "terraform_data" "volume" {}

data "template_file" "head" {
  template   = local.texts.name
  vars       = { name = "head", width = 2 }
  depends_on = [terraform_data.network]
}

data "template_file" "tail" {
  template   = file("${path.module}/name.tpl")
  vars       = { name = "tail", width = 3 }
  depends_on = [terraform_data.network]
}

resource "terraform_data" "both" {
  input = "${data.template_file.head.rendered}${data.template_file.tail.rendered}"
}

data "template_file" "odd_keys" {
  template = file("${path.module}/name.tpl")

  vars = {
    name        = "odd"
    width       = 1
    "volume.id" = terraform_data.volume.id
    "api.token" = var.token
  }
}

data "template_file" "filtered" {
  template = "$${name}"
  vars     = merge(var.labels, { token = var.token })
}

resource "terraform_data" "keys" {
  input = [data.template_file.odd_keys.rendered, data.template_file.filtered.rendered]
}

data "template_file" "overridden" {
  template = "one $${name}"
  vars     = { name = terraform_data.volume.id }
}

output "overridden" {
  value = data.template_file.overridden[*].rendered
}

data "template_file" "pages" {
  for_each = fileset(path.module, "*.page")
  template = file("${path.module}/${each.key}")
  vars     = { share = 5 }
}

output "pages" {
  value = { for name, page in data.template_file.pages : name => page.rendered }
}

locals {
  shared = file("${path.module}/name.tpl")
}

data "template_file" "first_reader" {
  count    = 2
  template = local.shared
  vars     = { name = "first", width = 1 }
}

data "template_file" "second_reader" {
  for_each = var.labels
  template = local.shared
  vars     = { name = each.value, width = 2 }
}

resource "terraform_data" "readers" {
  triggers_replace = [
    [for text in data.template_file.first_reader : text.rendered],
    [for text in data.template_file.second_reader : text.rendered],
    { for index, text in data.template_file.first_reader : index => text.rendered },
  ]
}

locals {
  chosen = length(var.labels) > 1 ? local.long : local.short

  long = file("${path.module}/name.tpl")

  short = "$${name}!"

  greeting = "hello $${name}"
}

data "template_file" "choice" {
  template = local.chosen
  vars     = { name = "choice", width = 4 }
}

data "template_file" "welcome" {
  template = local.greeting
  vars     = { name = "${terraform.workspace}-team" }
}
