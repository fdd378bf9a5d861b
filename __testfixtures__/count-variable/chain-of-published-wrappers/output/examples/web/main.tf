module "web" {
  source = "../../modules/web"

  rule_count = 1
  rules      = ["a"]
}
