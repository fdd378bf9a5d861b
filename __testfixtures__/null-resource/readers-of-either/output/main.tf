variable "tags" {
  type     = map(string)
  default  = {}
  nullable = false
}

resource "terraform_data" "tags" {
  triggers_replace = { for key, value in var.tags : key => value }
}

moved {
  from = null_resource.tags
  to   = terraform_data.tags
}

resource "terraform_data" "follower" {
  triggers_replace = terraform_data.tags.triggers_replace
}

moved {
  from = null_resource.follower
  to   = terraform_data.follower
}

locals {
  merged = tomap(merge(var.tags, var.tags))
}

resource "random_id" "kept" {
  byte_length = 2
  keepers     = terraform_data.tags.triggers_replace
}

resource "terraform_data" "each" {
  for_each = terraform_data.tags.triggers_replace

  input = local.merged[each.key]
}

resource "terraform_data" "either" {
  input = [
    lookup(terraform_data.tags.triggers_replace, "a", "none"),
    join(",", keys(terraform_data.tags.triggers_replace)),
    merge(terraform_data.tags.triggers_replace, { b = "y" }),
    terraform_data.tags.triggers_replace != null,
    "%{for key, value in terraform_data.tags.triggers_replace}${key}%{endfor}",
  ]
}

resource "terraform_data" "only_map" {
  input = [
    lookup(true ? terraform_data.tags.triggers_replace : tomap({ type = "" }), "a", 1),
    keys(true ? terraform_data.tags.triggers_replace : tomap({ type = "" })),
    merge(true ? terraform_data.tags.triggers_replace : tomap({ type = "" }), var.tags),
    (true ? terraform_data.tags.triggers_replace : tomap({ type = "" })) == var.tags,
  ]
}

module "reader" {
  source = "./reader"

  typed   = terraform_data.tags.triggers_replace
  untyped = true ? terraform_data.tags.triggers_replace : tomap({ type = "" })
}
