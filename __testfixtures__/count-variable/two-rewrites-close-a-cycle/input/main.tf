module "it" {
  source = "./modules/it"

  left_count  = 1
  lefts       = [module.it.right_id]
  right_count = 1
  rights      = [module.it.left_id]
}
