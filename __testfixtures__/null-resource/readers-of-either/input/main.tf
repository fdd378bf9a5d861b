variable "tags" {
  type     = map(string)
  default  = {}
  nullable = false
}

resource "null_resource" "tags" {
  triggers = var.tags
}

resource "null_resource" "follower" {
  triggers = null_resource.tags.triggers
}

data "null_data_source" "merged" {
  inputs = merge(var.tags, var.tags)
}

resource "random_id" "kept" {
  byte_length = 2
  keepers     = null_resource.tags.triggers
}

resource "terraform_data" "each" {
  for_each = null_resource.tags.triggers

  input = data.null_data_source.merged.outputs[each.key]
}

resource "terraform_data" "either" {
  input = [
    lookup(null_resource.tags.triggers, "a", "none"),
    join(",", keys(null_resource.tags.triggers)),
    merge(null_resource.tags.triggers, { b = "y" }),
    null_resource.tags.triggers != null,
    "%{for key, value in null_resource.tags.triggers}${key}%{endfor}",
  ]
}

resource "terraform_data" "only_map" {
  input = [
    lookup(null_resource.tags.triggers, "a", 1),
    keys(null_resource.tags.triggers),
    merge(null_resource.tags.triggers, var.tags),
    null_resource.tags.triggers == var.tags,
  ]
}

module "reader" {
  source = "./reader"

  typed   = null_resource.tags.triggers
  untyped = null_resource.tags.triggers
}
