provider "registry.terraform.io/hashicorp/template" {
  version = "2.2.0"
}
