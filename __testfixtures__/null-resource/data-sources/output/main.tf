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
}

locals {
  listener = [for i in range(length(var.ports)) : tomap({
    port = tostring(var.ports[i])
  })]
}

locals {
  labels = var.labels
}

locals {
  sizes = (true ? var.sizes == null ? null : { for key, value in var.sizes : key => tostring(value) } : tomap({ type = "" }))
}

locals {
  nothing = (true ? null : tomap({ type = "" }))
}

locals {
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
