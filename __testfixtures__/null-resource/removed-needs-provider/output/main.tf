terraform {
  required_version = ">= 1.10"
}

provider "null" {
  alias = "other"
}

resource "terraform_data" "kept" {
}

moved {
  from = null_resource.kept
  to   = terraform_data.kept
}

removed {
  from = null_resource.old

  lifecycle {
    destroy = true
  }
}
