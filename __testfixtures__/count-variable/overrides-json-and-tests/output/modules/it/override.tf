variable "items" {
  default = []
}
