module "it" {
  source = "./modules/it"

  lefts       = [module.it.right_id]
  right_count = 1
  rights      = [module.it.left_id]
}
