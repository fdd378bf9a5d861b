variable "enabled" {
  type = bool
}

variable "ports" {
  type = list(number)
}

resource "terraform_data" "listener" {
  for_each = { for port in var.ports : port => port if var.enabled }

  input = each.value
}

output "ids" {
  value = [for port in var.ports : terraform_data.listener[port].id if var.enabled]
}
