variable "zone" {
  default = "north"
}

module "web" {
  source = "./modules/host"
  script = "web.tpl"
  port   = 80
  role   = "web"
  zone   = var.zone
  sizes  = { small = "1" }
}

module "db" {
  source = "./modules/host"
  script = "db.tpl"
  port   = 5432
  role   = "1"
  zone   = 1
}

output "texts" {
  value = [module.web.boot, module.web.checks, module.db.boot, module.db.checks]
}
