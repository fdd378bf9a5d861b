variable "stage" {
  type = string
}

resource "acme_function" "resize" {
  variables = {
    stage = var.stage
  }

  # tfshift-todo: ask the platform team about the memory
  memory = 128
}
