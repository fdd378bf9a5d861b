module "dns" {
  source            = "../modules/dns"
  number_of_records = 2
  records           = ["a", "b"]
}
