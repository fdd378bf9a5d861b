terraform {
  required_version = ">= 1.10"
}

variable "name" {
  type = string
}

variable "note" {
  type    = string
  default = null
}

variable "tags" {
  type    = map(string)
  default = {}
}

resource "terraform_data" "none" {}

moved {
  from = null_resource.none
  to   = terraform_data.none
}

resource "terraform_data" "filled" {
  triggers_replace = { name = var.name, note = coalesce(var.note, "none") }
}

moved {
  from = null_resource.filled
  to   = terraform_data.filled
}

resource "null_resource" "empty" {
  triggers = var.tags
}

resource "null_resource" "with_null" {
  triggers = { name = var.name, note = var.note }
}
