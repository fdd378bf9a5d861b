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
}

data "template_file" "path" {
  count    = length(var.paths)
  template = file("${path.module}/host.tpl")
  vars     = { name = element(var.paths, count.index), place = var.paths[(count.index + 1) % 2] }
}

data "template_file" "server" {
  count    = length(var.servers)
  template = file("${path.module}/host.tpl")
  vars     = { name = var.servers.*.name[count.index], place = var.servers[count.index].ports[count.index] }
}

data "template_file" "splat" {
  count    = length(var.servers)
  template = file("${path.module}/host.tpl")
  vars     = { name = element(var.servers[*].name, count.index), place = join("", [for server in var.paths : server]) }
}

data "template_file" "key" {
  count    = length(keys(var.tags))
  template = file("${path.module}/host.tpl")
  vars     = { name = keys(var.tags)[count.index], place = values(var.tags)[count.index] }
}

data "template_file" "node" {
  count    = length(random_id.node)
  template = file("${path.module}/host.tpl")
  vars     = { name = random_id.node[count.index].hex, place = "here" }
}

data "template_file" "constant" {
  count    = length(var.paths)
  template = file("${path.module}/host.tpl")
  vars     = { name = "a", place = "here" }
}

data "template_file" "set" {
  count    = length(var.zones)
  template = file("${path.module}/host.tpl")
  vars     = { name = sort(var.zones)[count.index], place = count.index }
}

data "template_file" "map" {
  count    = length(var.tags)
  template = file("${path.module}/host.tpl")
  vars     = { name = keys(var.tags)[count.index], place = count.index }
}

data "template_file" "untyped" {
  count    = length(var.untyped)
  template = file("${path.module}/host.tpl")
  vars     = { name = var.untyped[count.index], place = count.index }
}

data "template_file" "secret" {
  count    = length(var.tokens)
  template = file("${path.module}/host.tpl")
  vars     = { name = var.tokens[count.index], place = count.index }
}

data "template_file" "late" {
  count    = length(local.pairs)
  template = file("${path.module}/host.tpl")
  vars     = { name = local.pairs[count.index], place = count.index }
}

resource "null_resource" "late" {
  count = length(data.template_file.late)
}

output "texts" {
  value = [
    data.template_file.path[*].rendered,
    data.template_file.server[*].rendered,
    data.template_file.splat[*].rendered,
    data.template_file.key[*].rendered,
    data.template_file.node[*].rendered,
    data.template_file.constant[*].rendered,
    data.template_file.set[*].rendered,
    data.template_file.map[*].rendered,
    data.template_file.untyped[*].rendered,
    data.template_file.secret[*].rendered,
    data.template_file.late[*].rendered,
  ]
}
