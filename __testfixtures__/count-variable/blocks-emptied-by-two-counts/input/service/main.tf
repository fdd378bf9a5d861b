variable "hosts" {}

variable "host_count" {}

variable "ports" {}

variable "port_count" {}

resource "terraform_data" "listener" {
  count = var.host_count * var.port_count

  lifecycle {
    precondition {
      condition     = var.host_count == length(var.hosts)
      error_message = "Wrong number of hosts."
    }

    precondition {
      condition     = var.port_count == length(var.ports)
      error_message = "Wrong number of ports."
    }
  }
}

check "counts" {
  assert {
    condition     = !(var.host_count != length(var.hosts))
    error_message = "Wrong number of hosts."
  }

  assert {
    condition     = var.port_count == length(var.ports)
    error_message = "Wrong number of ports."
  }
}

check "both" {
  assert {
    condition = (
      var.host_count == length(var.hosts) &&
      var.port_count == length(var.ports) &&
      var.port_count < 5
    )
    error_message = "At most four ports."
  }
}
