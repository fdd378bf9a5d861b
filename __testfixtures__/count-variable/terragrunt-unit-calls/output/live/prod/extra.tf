module "extra" {
  source  = "../dns"
  records = ["c"]
}
