terraform {
  required_version = ">= 1.4"
}

variable "users" {
  type = list(string)
}

resource "terraform_data" "user" {
  for_each = toset(var.users)

  triggers_replace = each.value
}
