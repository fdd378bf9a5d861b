module "app" {
  source = "./modules/app"
}

module "free" {
  source = "./modules/free"
}

module "reader" {
  source     = "./modules/reader"
  depends_on = [module.app]
}

resource "terraform_data" "after" {
  depends_on = [module.free]
}
