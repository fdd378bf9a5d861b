variable "item_count" {
  type = number
}

variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = var.item_count

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${count.index}"
  }
}

variable "rule_count" {
  type = number
}

variable "rules" {
  type = list(string)
}

resource "terraform_data" "rule" {
  count = var.rule_count

  input = var.rules[count.index]
}

resource "terraform_data" "watcher" {
  count = 2

  lifecycle {
    replace_triggered_by = [terraform_data.rule[count.index]]
  }
}

variable "port_count" {
  type = number
}

variable "ports" {
  type = list(string)
}

resource "terraform_data" "port" {
  count = var.port_count * 2
}
