variable "members" {
  type = list(object({ address = string, name = string }))
}

resource "terraform_data" "member" {
  for_each = { for i, member in var.members : member.name => i }

  input = {
    label   = format("%s-%02d", var.members[each.value].name, each.value + 1)
    address = var.members[each.value].address
  }
}

resource "terraform_data" "link" {
  for_each = { for i, member in var.members : member.name => i }

  input = {
    from = terraform_data.member[each.key].id
    to   = element([for member in var.members : terraform_data.member[member.name].id], each.value + 1)
  }
}

output "leader" {
  value = terraform_data.member[var.members[0].name].id
}
