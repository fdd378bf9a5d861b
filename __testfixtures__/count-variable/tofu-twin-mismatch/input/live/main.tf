module "dns" {
  source            = "../modules/dns"
  number_of_records = local.size
  records           = ["a", "b"]
}
