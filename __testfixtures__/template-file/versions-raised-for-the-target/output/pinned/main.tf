terraform {
  required_version = ">= 0.12"
}

locals {
  text = "text"
}
