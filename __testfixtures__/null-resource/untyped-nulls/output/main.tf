variable "on" {
  type    = bool
  default = false
}

resource "random_id" "optional" {
  count       = var.on ? 1 : 0
  byte_length = 2
}

resource "terraform_data" "hidden" {
  triggers_replace = {
    one      = tostring(one(random_id.optional[*].hex))
    unmarked = tostring(nonsensitive(var.on ? random_id.optional[0].hex : null))
    sum      = tostring(1 + 2)
    script = tostring(!var.on ? null : <<-EOT
      echo on
    EOT
    )
  }
}

moved {
  from = null_resource.hidden
  to   = terraform_data.hidden
}

resource "terraform_data" "zipped" {
  triggers_replace = { for key, value in zipmap(["hex"], [var.on ? random_id.optional[0].hex : null]) : key => tostring(value) }
}

moved {
  from = null_resource.zipped
  to   = terraform_data.zipped
}

resource "terraform_data" "was_map" {
  triggers_replace = { size = "1" }
}

moved {
  from = null_resource.was_map
  to   = terraform_data.was_map
}

resource "terraform_data" "same_keys" {
  triggers_replace = var.on ? { size = "2" } : { size = "1" }
}

moved {
  from = null_resource.same_keys
  to   = terraform_data.same_keys
}

module "given" {
  source = "./job"

  label = "a"
}

module "left_out" {
  source = "./job"

  token_id = var.on ? random_id.optional[0].hex : null
}
