module "app" {
  source = "./modules/app"
  count  = 1
}

moved {
  from = module.app[0].null_resource.step[0]
  to   = module.app[0].null_resource.step["a"]
}

resource "terraform_data" "seed_2" {}

moved {
  from = null_resource.load
  to   = null_resource.seed
}

moved {
  from = null_resource.seed
  to   = terraform_data.seed_2
}

resource "terraform_data" "seed" {}

resource "terraform_data" "warm" {
  count = 1
}

moved {
  from = null_resource.warm
  to   = null_resource.warm[0]
}

moved {
  from = null_resource.warm
  to   = terraform_data.warm
}

resource "terraform_data" "gone_2" {}

moved {
  from = null_resource.gone
  to   = terraform_data.gone_2
}

removed {
  from = terraform_data.gone

  lifecycle {
    destroy = false
  }
}
