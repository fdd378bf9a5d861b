variable "label" {
  default = null
}

variable "token_id" {
  default = "none"
}

variable "stage" {
  default = "dev"
}

resource "terraform_data" "job" {
  triggers_replace = {
    label    = tostring(var.label)
    token_id = tostring(var.token_id)
    stage    = var.stage
  }
}

moved {
  from = null_resource.job
  to   = terraform_data.job
}
