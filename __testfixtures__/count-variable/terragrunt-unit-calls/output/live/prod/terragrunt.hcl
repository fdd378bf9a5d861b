terraform {
  source = "../../modules//app"
}
