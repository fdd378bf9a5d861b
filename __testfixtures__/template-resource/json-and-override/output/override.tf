locals {
  motd = "hello b"
}
