variable "names" {
  type    = list(string)
  default = ["ash", "birch", "cedar"]
}

locals {
  node = [for i, name in var.names : templatefile("${path.module}/node.tpl", {
    name  = name
    index = tostring(i)
  })]
}

resource "terraform_data" "node" {
  count = length(local.node)

  input = {
    own  = local.node[count.index]
    next = element(local.node, count.index + 1)
    same = local.node[count.index]
  }
}

resource "terraform_data" "cluster" {
  triggers_replace = local.node
}

output "first" {
  value = local.node[0]
}

output "last" {
  value = element(local.node, length(var.names) - 1)
}

output "trimmed" {
  value = [for node in local.node : trimspace(node)]
}
