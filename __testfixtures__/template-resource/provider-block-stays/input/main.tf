provider "template" {
  alias = "old"
}

resource "template_file" "motd" {
  template = "text"
  provider = template.old
}

module "app" {
  source = "./modules/app"
}
