resource "terraform_data" "record" {
  count = var.number_of_records
  input = var.records[count.index]
}
