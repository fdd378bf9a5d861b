variable "records" {
  type = list(string)
}

resource "terraform_data" "record" {
  for_each = toset(var.records)
  input    = each.value
}
