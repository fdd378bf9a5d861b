module "app" {
  source = "./modules/app"
  count  = 1
}

moved {
  from = module.app[0].null_resource.step[0]
  to   = module.app[0].null_resource.step["a"]
}

resource "null_resource" "seed" {}

moved {
  from = null_resource.load
  to   = null_resource.seed
}

resource "terraform_data" "seed" {}

resource "null_resource" "warm" {
  count = 1
}

moved {
  from = null_resource.warm
  to   = null_resource.warm[0]
}

resource "null_resource" "gone" {}

removed {
  from = terraform_data.gone

  lifecycle {
    destroy = false
  }
}
