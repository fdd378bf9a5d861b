resource "terraform_data" "first" {}

resource "terraform_data" "second" {
  input = local.motd

  depends_on = [terraform_data.first]
}
