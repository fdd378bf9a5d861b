locals {
  motd = "hello"
}
