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

locals {
  head = templatefile("${path.module}/name.tpl", { name = "head", width = 2 })

  tail = templatefile("${path.module}/name.tpl", { name = "tail", width = 3 })
}

resource "terraform_data" "both" {
  input = "${local.head}${local.tail}"

  depends_on = [terraform_data.network]
}

locals {
  odd_keys = templatefile("${path.module}/name.tpl", {
    name  = "odd"
    width = 1
  })

  filtered = tostring(local.filtered_values.name)

  filtered_values = {
    for name, text in merge(var.labels, { token = var.token }) : name => text
    if contains(["name"], name)
  }
}

resource "terraform_data" "keys" {
  input = [local.odd_keys, local.filtered]

  depends_on = [terraform_data.volume]
}

locals {
  overridden_values = [for i in range(2) : {
    # One for each zone.
    name = "zone ${i}"
  }]

  overridden = "one ${terraform_data.volume.id}"
}

output "overridden" {
  value = local.overridden
}

locals {
  pages = { for key, value in fileset(path.module, "*.page") : key => tostring(templatefile("${path.module}/${key}", { share = "5" })) }
}

output "pages" {
  value = local.pages
}

locals {
  first_reader = [for i in range(2) : templatefile("${path.module}/name.tpl", { name = "first", width = 1 })]

  second_reader = { for key, value in var.labels : key => templatefile("${path.module}/name.tpl", { name = value, width = 2 }) }
}

resource "terraform_data" "readers" {
  triggers_replace = [
    local.first_reader,
    values(local.second_reader),
    { for index, text in local.first_reader : index => text },
  ]
}

locals {
  choice = length(var.labels) > 1 ? templatefile("${path.module}/name.tpl", { name = "choice", width = 4 }) : "choice!"

  welcome = "hello ${terraform.workspace}-team"
}
