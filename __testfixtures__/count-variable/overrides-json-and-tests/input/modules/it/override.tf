variable "item_count" {
  default = 0
}

variable "items" {
  default = []
}
