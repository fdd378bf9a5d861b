resource "terraform_data" "a" {}

resource "terraform_data" "b" {}

module "it" {
  source = "./modules/it"

  twin_count   = 2
  twins        = ["a", "a"]
  hole_count   = 2
  holes        = ["a", null]
  secret_count = 2
  secrets      = sensitive(["a", "b"])
  late_count   = 2
  lates        = [terraform_data.a.id, terraform_data.b.id]
  place_count  = 2
  places       = [terraform.workspace, "b"]
}
