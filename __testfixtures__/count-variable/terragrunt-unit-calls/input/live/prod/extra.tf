module "extra" {
  source            = "../dns"
  number_of_records = 1
  records           = ["c"]
}
