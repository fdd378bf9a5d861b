variable "left_count" {
  type = number
}

variable "lefts" {
  type = list(string)
}

resource "terraform_data" "left" {
  count = var.left_count
}

output "left_id" {
  value = terraform_data.left[0].id
}

variable "right_count" {
  type = number
}

variable "rights" {
  type = list(string)
}

resource "terraform_data" "right" {
  count = var.right_count
}

output "right_id" {
  value = terraform_data.right[0].id
}
