variable "ports" {
  type    = list(number)
  default = [443, 80]
}

variable "labels" {
  type    = map(string)
  default = {}
}

variable "sizes" {
  type    = map(number)
  default = {}
}

variable "token" {
  type      = string
  default   = "made-up"
  sensitive = true
}

resource "terraform_data" "network" {}

data "null_data_source" "settings" {
  inputs = {
    name   = "edge"
    public = true
  }
}

data "null_data_source" "listener" {
  count = length(var.ports)

  inputs = {
    port = var.ports[count.index]
  }
}

data "null_data_source" "labels" {
  inputs = var.labels
}

data "null_data_source" "sizes" {
  inputs = var.sizes
}

data "null_data_source" "nothing" {}

data "null_data_source" "login" {
  inputs = {
    user  = "admin"
    token = var.token
  }

  depends_on = [terraform_data.network]
}

resource "terraform_data" "balancer" {
  input = [
    data.null_data_source.settings.outputs["public"],
    data.null_data_source.settings.*.inputs.name,
    data.null_data_source.settings.id,
    data.null_data_source.listener.*.outputs.port,
    data.null_data_source.listener[*].outputs["port"],
    data.null_data_source.listener[*].outputs,
    data.null_data_source.labels.outputs,
    data.null_data_source.sizes.outputs,
    data.null_data_source.nothing.outputs,
    data.null_data_source.login.outputs,
  ]
}
