variable "tags" {
  type = map(string)
  default = {
    Owner              = "platform"
    "example.com/role" = "edge"
  }
}

locals {
  literal = templatefile("${path.module}/literal.tpl", {
    "node-name" = "edge-1"
  })

  tagged = templatefile("${path.module}/tagged.tpl", {
    for name, text in merge(var.tags, { zone = "a" }) : name => text
    if contains(["Owner", "zone"], name)
  })
}

output "literal" {
  value = local.literal
}

output "tagged" {
  value = local.tagged
}
