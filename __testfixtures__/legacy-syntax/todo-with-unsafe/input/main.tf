variable "stage" {
  type = string
}

resource "acme_function" "resize" {
  # tfshift-todo: block-or-argument: `variables` is written as a block, but is probably a map.
  variables {
    stage = var.stage
  }

  # tfshift-todo: ask the platform team about the memory
  memory = 128
}
