variable "price" {
  type    = number
  default = 5
}

locals {
  zone = "example.org"
}

data "template_file" "stripped" {
  template = "a \n \n $${~price~} \n \n b"
  vars     = { price = var.price }
}

data "template_file" "signs" {
  template = "$${currency}$${price} 100%$${price}"
  vars     = { price = var.price, currency = "$" }
}

data "template_file" "number" {
  template = "$${price}"
  vars     = { price = var.price }
}

data "template_file" "five" {
  template = 5
}

data "template_file" "spliced" {
  count    = 2
  template = "node-${count.index}.${local.zone}"
}

data "template_file" "spliced_number" {
  template = "${var.price} $${unit}"
  vars     = { unit = "each" }
}

data "template_file" "chosen" {
  template = var.price > 3 ? "dear: $${price}" : file("${path.module}/cheap.tpl")
  vars     = { price = var.price }
}

output "all" {
  value = [
    data.template_file.stripped.rendered,
    data.template_file.signs.rendered,
    data.template_file.number.rendered,
    data.template_file.five.rendered,
    data.template_file.spliced[*].rendered,
    data.template_file.spliced_number.rendered,
    data.template_file.chosen.rendered,
  ]
}
