variable "text" {}

resource "terraform_data" "this" {
  input = var.text
}

output "text" {
  value = terraform_data.this.id
}
