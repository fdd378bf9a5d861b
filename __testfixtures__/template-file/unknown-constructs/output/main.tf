variable "on" {
  default = false
}

data "template_file" "switched" {
  template = "hello"
  lifecycle {
    enabled = var.on
  }
}

data "template_file" "cached" {
  template = "hello"
  lifecycle {
    cache_for = "1h"
  }
}

data "template_file" "policy" {
  template = "hello"
}

data "template_file" "json" {
  template = "hello"
}

locals {
  known = "hello"
}

policy "next_year" {
  watches = data.template_file.policy.rendered
}

action "local_command" "greet" {
  config {
    command = local.known
  }
}
