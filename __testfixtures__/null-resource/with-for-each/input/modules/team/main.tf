variable "names" {
  type = list(string)
}

resource "null_resource" "team" {
  count = length(var.names)

  triggers = {
    name = var.names[count.index]
  }
}
