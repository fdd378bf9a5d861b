variable "names" {
  type = list(string)
}

resource "terraform_data" "team" {
  for_each = toset(var.names)

  triggers_replace = {
    name = each.value
  }
}

moved {
  from = null_resource.team
  to   = terraform_data.team
}
