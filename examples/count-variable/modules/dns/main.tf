variable "number_of_records" {
  type = number
}

variable "records" {
  type = list(object({ name = string, target = string }))
}

resource "terraform_data" "record" {
  count = var.number_of_records

  input = "${var.records[count.index].name} -> ${var.records[count.index].target}"
}

output "ids" {
  value = terraform_data.record[*].id
}
