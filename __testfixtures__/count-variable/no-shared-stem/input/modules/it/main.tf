variable "node_count" {}

variable "hostnames" {
  type = list(string)
}

resource "terraform_data" "record" {
  count = var.node_count

  input = element(var.hostnames, count.index)
}
