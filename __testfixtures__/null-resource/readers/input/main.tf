variable "tags" {
  type     = map(string)
  default  = {}
  nullable = false
}

resource "null_resource" "tag" {
  count = 2

  triggers = {
    key = "k${count.index}"
  }
}

resource "null_resource" "zone" {
  for_each = toset(["a", "b"])

  triggers = {
    zone = each.value
  }
}

resource "null_resource" "tags" {
  triggers = var.tags
}

resource "null_resource" "once" {}

data "local_file" "waiting" {
  filename = "${path.module}/versions.tf"

  depends_on = [null_resource.tag]
}

resource "terraform_data" "reader" {
  input = {
    all    = null_resource.tag.*.triggers
    first  = null_resource.tag.*.triggers[0]
    keys   = null_resource.tag[*].triggers.key
    one    = null_resource.tag[1].triggers["key"]
    zones  = [for zone in null_resource.zone : zone.triggers]
    text   = jsonencode(null_resource.zone["a"].triggers)
    count  = length(null_resource.tag)
    empty  = null_resource.tags.triggers
    absent = null_resource.once.triggers
    id     = null_resource.once.id
    waited = data.local_file.waiting.id
  }
}

output "tags" {
  value = null_resource.tags.triggers
}
