variable "price" {
  type    = number
  default = 5
}

locals {
  zone = "example.org"
}

locals {
  stripped = "a \n \n${var.price} \n b"
}

locals {
  signs = "${"$"}${var.price} 100%$${price}"
}

locals {
  number = tostring(var.price)
}

locals {
  five = tostring(5)
}

locals {
  spliced = [for i in range(2) : "node-${i}.${local.zone}"]
}

locals {
  spliced_number = "${var.price} each"
}

locals {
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
