variable "enabled" {
  default = true
}

variable "tags" {
  type = map(string)
}

variable "public_ips" {
  type = list(string)
}

variable "hostnames" {
  type = list(string)
}

variable "users" {
  type = set(string)
}

resource "terraform_data" "tag" {
  for_each = var.tags
  input    = "${each.key}=${each.value}"
}

resource "terraform_data" "label" {
  for_each = { for key, tag in var.tags : key => tag if var.enabled }
  input    = var.tags[each.key]
}

resource "terraform_data" "node" {
  for_each = { for i, hostname in var.hostnames : hostname => i }
  input    = "${each.key} ${var.public_ips[each.value]} ${terraform_data.tag[keys(var.tags)[each.value]].id}"
}

resource "terraform_data" "user" {
  for_each = var.users
  input    = each.value
}

output "ids" {
  value = {
    tags  = [for tag in keys(var.tags) : terraform_data.tag[tag].id]
    nodes = length(terraform_data.node)
    first = terraform_data.user[tolist(var.users)[0]].id
  }
}
