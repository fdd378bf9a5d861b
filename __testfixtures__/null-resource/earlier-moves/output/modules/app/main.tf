resource "terraform_data" "step" {
  for_each = toset(["a"])
}

moved {
  from = null_resource.step
  to   = terraform_data.step
}
