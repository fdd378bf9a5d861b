terraform {
  required_version = ">= 0.12, < 2.0"
}

locals {
  text = "text"
}
