terraform {
  required_version = ">= 1.7"
}

locals {
  motd = "text"
}

removed {
  from = template_file.motd

  lifecycle {
    destroy = false
  }
}
