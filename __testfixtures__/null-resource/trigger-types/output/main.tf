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

resource "terraform_data" "absent" {
  count = 0
}

moved {
  from = null_resource.absent
  to   = terraform_data.absent
}

resource "terraform_data" "written" {
  triggers_replace = {
    name     = "web"
    replicas = tostring(var.replicas) # Scales the pool.
    drain    = "true"
    shards   = "4"
    ratio    = tostring(1.50)
    nothing  = tostring(null)
    note     = var.note
    untyped  = "${tostring(var.untyped)}"
    host     = random_pet.host.id
    length   = tostring(random_pet.host.length)
    absent   = tostring(var.replicas > 5 ? terraform_data.absent[0].id : null)
  }
}

moved {
  from = null_resource.written
  to   = terraform_data.written
}

resource "terraform_data" "empty" {
  triggers_replace = {}
}

moved {
  from = null_resource.empty
  to   = terraform_data.empty
}

resource "terraform_data" "none" {
  triggers_replace = null
}

moved {
  from = null_resource.none
  to   = terraform_data.none
}

resource "terraform_data" "map" {
  triggers_replace = var.labels == null ? null : { for key, value in var.labels : key => value }
}

moved {
  from = null_resource.map
  to   = terraform_data.map
}

resource "terraform_data" "numbers" {
  triggers_replace = { for key, value in var.sizes : key => tostring(value) }
}

moved {
  from = null_resource.numbers
  to   = terraform_data.numbers
}

resource "terraform_data" "object" {
  triggers_replace = var.site
}

moved {
  from = null_resource.object
  to   = terraform_data.object
}

resource "terraform_data" "local" {
  triggers_replace = local.common
}

moved {
  from = null_resource.local
  to   = terraform_data.local
}

resource "terraform_data" "merged" {
  triggers_replace = merge(local.common, var.labels, { port = "80" })
}

moved {
  from = null_resource.merged
  to   = terraform_data.merged
}

resource "terraform_data" "loop" {
  triggers_replace = { for name, size in var.sizes : name => tostring(size * 2) }
}

moved {
  from = null_resource.loop
  to   = terraform_data.loop
}

resource "terraform_data" "either" {
  triggers_replace = { for key, value in var.note == null ? { a = "x" } : {} : key => value }
}

moved {
  from = null_resource.either
  to   = terraform_data.either
}

resource "terraform_data" "or_null" {
  triggers_replace = (var.note == null ? null : { note = var.note }) == null ? null : { for key, value in var.note == null ? null : { note = var.note } : key => tostring(value) }
}

moved {
  from = null_resource.or_null
  to   = terraform_data.or_null
}

resource "terraform_data" "copy" {
  triggers_replace = terraform_data.written.triggers_replace
}

moved {
  from = null_resource.copy
  to   = terraform_data.copy
}
