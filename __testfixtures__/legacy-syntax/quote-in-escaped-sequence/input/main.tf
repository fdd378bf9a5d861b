output "template" {
  value = "mode=$${on ? "a" : "b"}"
}

resource "alicloud_vpc" "main" {}
