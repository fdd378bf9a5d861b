module "it" {
  source = "../modules/it"
  items  = [
}
