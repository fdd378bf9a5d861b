resource "terraform_data" "a" {}

module "outer" {
  source = "./outer"

  rule_count = 1
  rules      = [terraform_data.a.id]
}
