variable "text" {}

variable "hosts" {
  type = list(string)
}

resource "terraform_data" "host" {
  for_each = toset(var.hosts)

  triggers_replace = [var.text, each.value]
}

output "ids" {
  value = [for host in var.hosts : terraform_data.host[host].id]
}
