variable "items" {
  type = list(string)
}

variable "hosts" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = length(var.items)

  input = [var.items[count.index], var.hosts[count.index]]
}
