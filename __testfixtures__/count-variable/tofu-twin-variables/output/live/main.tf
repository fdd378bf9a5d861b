module "dns" {
  source  = "../modules/dns"
  records = ["a", "b"]
}
