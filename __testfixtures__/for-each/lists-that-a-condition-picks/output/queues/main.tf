variable "names" {
  type = list(string)
}

resource "terraform_data" "queue" {
  for_each = toset(var.names)

  triggers_replace = each.value
}
