variable "enabled" {
  default = true
}

variable "tag_count" {
  type = number
}

variable "tags" {
  type = map(string)
}

variable "node_count" {
  description = "Length of the public IPs and hostnames"
}

variable "public_ips" {
  type = list(string)
}

variable "hostnames" {
  type = list(string)
}

variable "num_users" {}

variable "users" {
  type = set(string)
}

resource "terraform_data" "tag" {
  count = var.tag_count
  input = "${element(keys(var.tags), count.index)}=${values(var.tags)[count.index]}"
}

resource "terraform_data" "label" {
  count = var.enabled ? var.tag_count : 0
  input = var.tags[keys(var.tags)[count.index]]
}

resource "terraform_data" "node" {
  count = var.node_count
  input = "${element(var.hostnames, count.index)} ${var.public_ips[count.index]} ${terraform_data.tag[count.index].id}"
}

resource "terraform_data" "user" {
  count = var.num_users
  input = element(tolist(var.users), count.index)
}

output "ids" {
  value = {
    tags  = terraform_data.tag.*.id
    nodes = length(terraform_data.node[*].id)
    first = terraform_data.user.0.id
  }
}
