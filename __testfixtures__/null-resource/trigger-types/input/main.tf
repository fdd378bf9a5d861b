variable "replicas" {
  type    = number
  default = 3
}

variable "labels" {
  type    = map(string)
  default = { tier = "web" }
}

variable "sizes" {
  type     = map(number)
  default  = { disk = 20 }
  nullable = false
}

variable "site" {
  type     = object({ region = string })
  default  = { region = "north" }
  nullable = false
}

variable "note" {
  type    = string
  default = null
}

variable "untyped" {
  default = 7
}

locals {
  common = { app = "shop", replicas = "${var.replicas} replicas" }
}

resource "random_pet" "host" {}

resource "null_resource" "absent" {
  count = 0
}

resource "null_resource" "written" {
  triggers = {
    name     = "web"
    replicas = var.replicas # Scales the pool.
    drain    = true
    shards   = 4
    ratio    = 1.50
    nothing  = null
    note     = var.note
    untyped  = "${var.untyped}"
    host     = random_pet.host.id
    length   = random_pet.host.length
    absent   = var.replicas > 5 ? null_resource.absent[0].id : null
  }
}

resource "null_resource" "empty" {
  triggers = {}
}

resource "null_resource" "none" {
  triggers = null
}

resource "null_resource" "map" {
  triggers = var.labels
}

resource "null_resource" "numbers" {
  triggers = var.sizes
}

resource "null_resource" "object" {
  triggers = var.site
}

resource "null_resource" "local" {
  triggers = local.common
}

resource "null_resource" "merged" {
  triggers = merge(local.common, var.labels, { port = 80 })
}

resource "null_resource" "loop" {
  triggers = { for name, size in var.sizes : name => size * 2 }
}

resource "null_resource" "either" {
  triggers = var.note == null ? { a = "x" } : {}
}

resource "null_resource" "or_null" {
  triggers = var.note == null ? null : { note = var.note }
}

resource "null_resource" "copy" {
  triggers = null_resource.written.triggers
}
