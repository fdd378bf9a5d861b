variable "names" {
  type = list(string)
}

resource "terraform_data" "queue" {
  count = length(var.names)

  triggers_replace = var.names[count.index]
}
