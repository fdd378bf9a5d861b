variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = length(var.items)

  input = var.items[count.index]
}

output "ids" {
  value = terraform_data.item[*].id
}
