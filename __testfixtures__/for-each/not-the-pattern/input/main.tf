variable "on" {
  default = true
}

locals {
  zones = ["b", "a"]
  names = ["x", "y"]
  files = ["p", "q"]
}

resource "terraform_data" "switch" {
  count = length(local.zones) > 0 ? 1 : 0

  triggers_replace = local.zones[count.index]
}

resource "terraform_data" "fleet" {
  count = 3

  triggers_replace = element(local.zones, count.index)
}

resource "terraform_data" "product" {
  count = 2 * length(local.zones)

  triggers_replace = element(local.zones, count.index)
}

resource "terraform_data" "numbered" {
  count = length(local.names)

  triggers_replace = count.index
}

data "local_file" "file" {
  count = length(local.files)

  filename = local.files[count.index]
}
