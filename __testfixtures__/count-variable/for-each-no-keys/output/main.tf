resource "terraform_data" "a" {}

resource "terraform_data" "b" {}

module "it" {
  source = "./modules/it"

  twins   = ["a", "a"]
  holes   = ["a", null]
  secrets = sensitive(["a", "b"])
  lates   = [terraform_data.a.id, terraform_data.b.id]
  places  = [terraform.workspace, "b"]
}
