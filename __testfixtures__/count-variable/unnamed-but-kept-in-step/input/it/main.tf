variable "node_count" {
  type = number
}

variable "macs" {
  type = list(string)
}

resource "terraform_data" "this" {
  count = var.node_count

  input = var.macs[count.index]
}
