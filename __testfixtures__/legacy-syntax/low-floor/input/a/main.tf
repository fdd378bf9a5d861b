terraform {
  required_version = ">= 0.10.3"
}
