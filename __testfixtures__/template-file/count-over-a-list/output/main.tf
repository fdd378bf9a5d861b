variable "paths" {
  type    = list(string)
  default = ["b", "a"]
}

variable "servers" {
  type    = list(object({ name = string, ports = list(number) }))
  default = [{ name = "web", ports = [80] }]
}

variable "zones" {
  type    = set(string)
  default = ["b", "a"]
}

variable "tags" {
  type    = map(string)
  default = { b = "1", a = "2" }
}

variable "untyped" {
  default = ["a"]
}

variable "tokens" {
  type      = list(string)
  default   = ["secret"]
  sensitive = true
}

resource "random_id" "node" {
  count       = 2
  byte_length = 2
}

locals {
  pairs = random_id.node[0].hex == "" ? ["a", "b"] : ["c", "d"]

  path = [for i, item in var.paths : templatefile("${path.module}/host.tpl", { name = item, place = var.paths[(i + 1) % 2] })]

  server = [for i, server in var.servers : templatefile("${path.module}/host.tpl", { name = server.name, place = server.ports[i] })]

  splat = [for item in var.servers : templatefile("${path.module}/host.tpl", { name = item.name, place = join("", [for server in var.paths : server]) })]

  key = [for i, key in keys(var.tags) : templatefile("${path.module}/host.tpl", { name = key, place = values(var.tags)[i] })]

  node = [for item in random_id.node : templatefile("${path.module}/host.tpl", { name = item.hex, place = "here" })]

  constant = [for _ in var.paths : templatefile("${path.module}/host.tpl", { name = "a", place = "here" })]

  set = [for i in range(length(var.zones)) : templatefile("${path.module}/host.tpl", { name = sort(var.zones)[i], place = i })]

  map = [for i in range(length(var.tags)) : templatefile("${path.module}/host.tpl", { name = keys(var.tags)[i], place = i })]

  untyped = [for i in range(length(var.untyped)) : templatefile("${path.module}/host.tpl", { name = var.untyped[i], place = i })]

  secret = [for i in range(nonsensitive(sensitive(length(var.tokens)))) : nonsensitive(templatefile("${path.module}/host.tpl", { name = var.tokens[i], place = i }))]

  late = [for i in range(length(local.pairs)) : templatefile("${path.module}/host.tpl", { name = local.pairs[i], place = i })]
}

resource "null_resource" "late" {
  count = length(local.late)
}

output "texts" {
  value = [
    local.path,
    local.server,
    local.splat,
    local.key,
    local.node,
    local.constant,
    local.set,
    local.map,
    local.untyped,
    local.secret,
    local.late,
  ]
}
