variable "off" {
  default = false
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  for_each = toset(var.items)

  input = each.value
}

resource "terraform_data" "twin" {
  for_each = toset(var.off ? [] : var.items)

  input = terraform_data.item[each.key].id

  lifecycle {
    replace_triggered_by = [terraform_data.item[each.key]]
  }
}

resource "terraform_data" "any" {
  count = length(var.items) > 0 ? 1 : 0

  input = [for item in [for item in var.items : terraform_data.item[item]] : item.id]

  depends_on = [terraform_data.twin]
}

module "each" {
  source   = "../echo"
  for_each = toset(var.items)

  text = each.value
}

output "all" {
  value = [length(terraform_data.item), terraform_data.item[var.items[0]].id, [for item in var.items : terraform_data.twin[item].id if !var.off][1], terraform_data.twin[var.items[length(var.items) - 1]].id, [for item in var.items : module.each[item].text]]
}
