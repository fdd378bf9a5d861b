locals {
  word = "a"
}
