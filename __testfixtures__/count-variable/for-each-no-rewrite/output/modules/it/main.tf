variable "items" {
  type = list(string)
}

resource "terraform_data" "item" {
  count = length(var.items)

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${count.index}"
  }
}

variable "rules" {
  type = list(string)
}

resource "terraform_data" "rule" {
  count = length(var.rules)

  input = var.rules[count.index]
}

resource "terraform_data" "watcher" {
  count = 2

  lifecycle {
    replace_triggered_by = [terraform_data.rule[count.index]]
  }
}

variable "ports" {
  type = list(string)
}

resource "terraform_data" "port" {
  count = length(var.ports) * 2
}
