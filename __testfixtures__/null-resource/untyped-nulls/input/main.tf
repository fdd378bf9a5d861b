variable "on" {
  type    = bool
  default = false
}

resource "random_id" "optional" {
  count       = var.on ? 1 : 0
  byte_length = 2
}

resource "null_resource" "hidden" {
  triggers = {
    one      = one(random_id.optional[*].hex)
    unmarked = nonsensitive(var.on ? random_id.optional[0].hex : null)
    sum      = (1 + 2)
    script   = !var.on ? null : <<-EOT
      echo on
    EOT
  }
}

resource "null_resource" "zipped" {
  triggers = zipmap(["hex"], [var.on ? random_id.optional[0].hex : null])
}

resource "null_resource" "was_map" {
  triggers = tomap({ size = 1 })
}

resource "null_resource" "same_keys" {
  triggers = var.on ? { size = 2 } : { size = 1 }
}

module "given" {
  source = "./job"

  label = "a"
}

module "left_out" {
  source = "./job"

  token_id = var.on ? random_id.optional[0].hex : null
}
