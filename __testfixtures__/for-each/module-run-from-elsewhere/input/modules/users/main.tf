terraform {
  required_version = ">= 1.4"
}

variable "users" {
  type = list(string)
}

resource "terraform_data" "user" {
  count = length(var.users)

  triggers_replace = var.users[count.index]
}
