variable "tags" {
  type     = map(string)
  default  = {}
  nullable = false
}

resource "terraform_data" "tag" {
  count = 2

  triggers_replace = {
    key = "k${count.index}"
  }
}

moved {
  from = null_resource.tag
  to   = terraform_data.tag
}

resource "terraform_data" "zone" {
  for_each = toset(["a", "b"])

  triggers_replace = {
    zone = each.value
  }
}

moved {
  from = null_resource.zone
  to   = terraform_data.zone
}

resource "terraform_data" "tags" {
  triggers_replace = { for key, value in var.tags : key => value }
}

moved {
  from = null_resource.tags
  to   = terraform_data.tags
}

resource "terraform_data" "once" {}

moved {
  from = null_resource.once
  to   = terraform_data.once
}

data "local_file" "waiting" {
  filename = "${path.module}/versions.tf"

  depends_on = [terraform_data.tag]
}

resource "terraform_data" "reader" {
  input = {
    all    = [for triggers in terraform_data.tag.*.triggers_replace : tomap(triggers)]
    first  = [for triggers in terraform_data.tag.*.triggers_replace : tomap(triggers)][0]
    keys   = terraform_data.tag[*].triggers_replace.key
    one    = terraform_data.tag[1].triggers_replace["key"]
    zones  = [for zone in terraform_data.zone : tomap(zone.triggers_replace)]
    text   = jsonencode(terraform_data.zone["a"].triggers_replace)
    count  = length(terraform_data.tag)
    empty  = (true ? terraform_data.tags.triggers_replace : tomap({ type = "" }))
    absent = (true ? terraform_data.once.triggers_replace : tomap({ type = "" }))
    id     = terraform_data.once.id
    waited = data.local_file.waiting.id
  }
}

output "tags" {
  value = true ? terraform_data.tags.triggers_replace : tomap({ type = "" })
}
