provider "template" {
  alias = "old"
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

module "app" {
  source = "./modules/app"
}
