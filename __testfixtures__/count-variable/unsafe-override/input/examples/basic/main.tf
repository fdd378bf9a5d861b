module "top" {
  source = "../.."
}
