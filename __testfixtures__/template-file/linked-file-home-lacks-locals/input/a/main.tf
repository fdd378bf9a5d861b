locals {
  size = "1"
}
