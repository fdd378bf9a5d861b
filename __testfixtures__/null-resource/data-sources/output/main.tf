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

locals {
  settings = tomap({
    name   = "edge"
    public = "true"
  })

  settings_id = "static"

  listener = [for port in var.ports : tomap({
    port = tostring(port)
  })]

  labels = var.labels

  sizes = (true ? var.sizes == null ? null : { for key, value in var.sizes : key => tostring(value) } : tomap({ type = "" }))

  nothing = (true ? null : tomap({ type = "" }))

  login = tomap({
    user  = "admin"
    token = nonsensitive(var.token)
  })
}

resource "terraform_data" "balancer" {
  input = [
    local.settings["public"],
    local.settings.*.name,
    local.settings_id,
    local.listener.*.port,
    local.listener[*]["port"],
    local.listener,
    local.labels,
    local.sizes,
    local.nothing,
    local.login,
  ]

  depends_on = [terraform_data.network]
}
