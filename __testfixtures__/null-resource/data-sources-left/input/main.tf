variable "secrets" {
  type      = map(string)
  sensitive = true
}

resource "terraform_data" "cluster" {}

data "null_data_source" "barrier" {
  inputs = {
    name  = "main"
    ready = terraform_data.cluster.id
  }
}

data "local_file" "config" {
  filename = data.null_data_source.barrier.outputs["name"]
}

data "null_data_source" "dice" {}

data "null_data_source" "secrets" {
  inputs = var.secrets
}

output "read" {
  value = [data.null_data_source.dice.random, data.null_data_source.secrets.outputs]
}

check "up" {
  data "null_data_source" "scoped" {}

  assert {
    condition     = data.null_data_source.scoped.id != ""
    error_message = "It has no id."
  }
}
