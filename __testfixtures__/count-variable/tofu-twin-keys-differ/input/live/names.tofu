locals {
  names = ["b", "a"]
}
