variable "zones" {
  type    = "list"
  default = ["a"]
}
