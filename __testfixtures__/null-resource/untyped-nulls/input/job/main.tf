variable "label" {
  default = null
}

variable "token_id" {
  default = "none"
}

variable "stage" {
  default = "dev"
}

resource "null_resource" "job" {
  triggers = {
    label    = var.label
    token_id = var.token_id
    stage    = var.stage
  }
}
