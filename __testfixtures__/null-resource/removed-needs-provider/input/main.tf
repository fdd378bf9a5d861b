terraform {
  required_version = ">= 1.10"
}

provider "null" {
  alias = "other"
}

resource "null_resource" "kept" {
  provider = null.other
}

removed {
  from = null_resource.old

  lifecycle {
    destroy = true
  }
}
