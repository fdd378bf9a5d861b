locals {
  tool = "terraform"
}
