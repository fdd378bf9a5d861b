resource "random_id" "a" {
  byte_length = 4
}

resource "random_id" "b" {
  count = 2

  byte_length = 4
}

locals {
  ids = [
    random_id.b[1].hex, # Newest.
    random_id.a.hex,
    "fixed"
  ]

  forms = [random_id.a.hex, random_id.a.dec]
}

resource "terraform_data" "id" {
  count = length(local.ids)

  triggers_replace = local.ids[count.index]
}

resource "terraform_data" "form" {
  count = length(local.forms)

  triggers_replace = "${count.index}-${local.forms[count.index]}"
}

output "all" {
  value = [terraform_data.id[*].id, terraform_data.form[1].id]
}
