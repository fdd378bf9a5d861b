terraform {
  required_version = ">= 1.6"
}

module "dns" {
  source            = "../modules/dns"
  number_of_records = 3
  records           = ["c", "a", "b"]
}
