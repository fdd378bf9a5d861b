resource "random_id" "a" {
  byte_length = 4
}

resource "random_id" "b" {
  count = 2

  byte_length = 4
}

locals {
  ids = {
    b_1   = random_id.b[1].hex # Newest.
    a     = random_id.a.hex
    fixed = "fixed"
  }

  forms = { a_hex = random_id.a.hex, a_dec = random_id.a.dec }
}

resource "terraform_data" "id" {
  for_each = local.ids

  triggers_replace = each.value
}

moved {
  from = terraform_data.id[0]
  to   = terraform_data.id["b_1"]
}

moved {
  from = terraform_data.id[1]
  to   = terraform_data.id["a"]
}

moved {
  from = terraform_data.id[2]
  to   = terraform_data.id["fixed"]
}

resource "terraform_data" "form" {
  for_each = { for i, form in ["a_hex", "a_dec"] : form => i }

  triggers_replace = "${each.value}-${local.forms[each.key]}"
}

moved {
  from = terraform_data.form[0]
  to   = terraform_data.form["a_hex"]
}

moved {
  from = terraform_data.form[1]
  to   = terraform_data.form["a_dec"]
}

output "all" {
  value = [[for id in ["b_1", "a", "fixed"] : terraform_data.id[id].id], terraform_data.form["a_dec"].id]
}
