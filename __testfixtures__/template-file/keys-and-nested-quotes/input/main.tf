variable "names" {
  type    = list(string)
  default = ["a", "b"]
}

data "template_file" "each" {
  count    = length(var.names)
  template = "each $${json}"
  vars     = { json = jsonencode({ var.names[count.index] = { element(var.names, count.index) = 1 } }) }
}

data "template_file" "first" {
  count    = length(var.names) > 0 ? 1 : 0
  template = "first $${json}"
  vars     = { json = jsonencode({ var.names[count.index] = 1 }) }
}

output "keys" {
  value = {
    data.template_file.each.*.rendered[0]         = 1
    join("", data.template_file.first.*.rendered) = 2
  }
}

output "operand" {
  value = "${"${length(data.template_file.each[0].rendered) + 1}"}" * 2
}
