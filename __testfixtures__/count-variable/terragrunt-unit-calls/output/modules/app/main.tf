module "dns" {
  source  = "../dns"
  records = ["a", "b"]
}
