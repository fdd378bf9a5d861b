locals {
  tool = "tofu"
}
