variable "typed" {
  type = map(string)
}

variable "untyped" {}

resource "terraform_data" "reader" {
  input = [var.typed, var.untyped]
}
