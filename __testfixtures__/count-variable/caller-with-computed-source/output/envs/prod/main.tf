locals {
  modules = "../../modules"
}

module "dns" {
  source = "${local.modules}/dns"

  records = ["a", "b"]
}
