variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  for_each = toset(var.items)

  input = each.value
}
