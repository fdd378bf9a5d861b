provider "registry.terraform.io/hashicorp/null" {
  version = "3.1.0"
}
