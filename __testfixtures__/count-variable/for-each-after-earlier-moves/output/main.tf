module "storage" {
  source = "./modules/storage"

  buckets = ["uploads", "exports"]
}

moved {
  from = module.files
  to   = module.storage
}

moved {
  from = module.storage.module.buckets.terraform_data.bucket[0]
  to   = module.storage.module.buckets.terraform_data.bucket["uploads"]
}

moved {
  from = module.storage.module.buckets.terraform_data.bucket[1]
  to   = module.storage.module.buckets.terraform_data.bucket["exports"]
}
