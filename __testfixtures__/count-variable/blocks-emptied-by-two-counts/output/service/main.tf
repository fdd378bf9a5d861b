variable "hosts" {}

variable "ports" {}

resource "terraform_data" "listener" {
  count = length(var.hosts) * length(var.ports)
}

check "both" {
  assert {
    condition = (
      length(var.ports) < 5
    )
    error_message = "At most four ports."
  }
}
