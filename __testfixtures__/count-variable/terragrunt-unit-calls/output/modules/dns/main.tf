variable "records" {
  type = list(string)
}

resource "terraform_data" "record" {
  count = length(var.records)
  input = var.records[count.index]
}
