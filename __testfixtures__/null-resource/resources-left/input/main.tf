variable "password" {
  type      = string
  sensitive = true
}

resource "null_resource" "rotate" {
  triggers = {
    digest = sha256(var.password)
  }
}

resource "null_resource" "whole" {}

resource "null_resource" "whole_self" {
  provisioner "local-exec" {
    command = "echo ${jsonencode(self)}"
  }
}

resource "null_resource" "dice" {}

output "read" {
  value = [null_resource.whole, null_resource.dice.id % 6]
}

resource "null_resource" "idle_key" {
  triggers = { a = "x" }

  lifecycle {
    ignore_changes = [triggers.a]
  }
}

resource "null_resource" "dropped_key" {
  triggers = { a = "x" }

  lifecycle {
    ignore_changes = [triggers["b"]]
  }
}

resource "null_resource" "old_block" {
  triggers {
    a = "x"
  }
}

resource "null_resource" "mocked" {}

resource "null_resource" "imported" {}

import {
  to = null_resource.imported
  id = "1"
}

resource "null_resource" "shard" {}

locals {
  digit = substr(null_resource.shard.id, 0, 1)
  shard = local.digit % 3
}
