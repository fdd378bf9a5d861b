locals {
  word = sensitive("a")
}
