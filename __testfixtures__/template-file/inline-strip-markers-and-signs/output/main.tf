variable "price" {
  type    = number
  default = 5
}

locals {
  zone = "example.org"

  stripped = "a \n \n${var.price} \n b"

  signs = "${"$"}${var.price} 100%$${price}"

  number = tostring(var.price)

  five = tostring(5)

  spliced = [for i in range(2) : "node-${i}.${local.zone}"]

  spliced_number = "${var.price} each"

  chosen = var.price > 3 ? "dear: ${var.price}" : templatefile("${path.module}/cheap.tpl", { price = var.price })
}

output "all" {
  value = [
    local.stripped,
    local.signs,
    local.number,
    local.five,
    local.spliced,
    local.spliced_number,
    local.chosen,
  ]
}
