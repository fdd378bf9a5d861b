variable "off" {
  default = false
}

variable "item_count" {
  type = number
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = var.item_count

  input = var.items[count.index]
}

resource "terraform_data" "twin" {
  count = var.off ? 0 : var.item_count

  input = element(terraform_data.item.*.id, count.index)

  lifecycle {
    replace_triggered_by = [terraform_data.item[count.index]]
  }
}

resource "terraform_data" "any" {
  count = var.item_count > 0 ? 1 : 0

  input = [for item in terraform_data.item : item.id]

  depends_on = [terraform_data.twin]
}

module "each" {
  source = "../echo"
  count  = var.item_count

  text = var.items[count.index]
}

output "all" {
  value = [length(terraform_data.item), terraform_data.item.0.id, terraform_data.twin.*.id[1], terraform_data.twin[var.item_count - 1].id, module.each[*].text]
}
