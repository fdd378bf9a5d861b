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

resource "null_resource" "none" {}

resource "null_resource" "filled" {
  triggers = { name = var.name, note = coalesce(var.note, "none") }
}

resource "null_resource" "empty" {
  triggers = var.tags
}

resource "null_resource" "with_null" {
  triggers = { name = var.name, note = var.note }
}
