resource "terraform_data" "c" {
  triggers_replace = { size = "1" }
}

moved {
  from = null_resource.c
  to   = terraform_data.c
}
