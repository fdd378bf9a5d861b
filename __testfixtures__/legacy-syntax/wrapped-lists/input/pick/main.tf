variable "ids" {
  default = []
}

output "ids" {
  value = ["${var.ids}"]
}

output "second" {
  value = ["${var.ids[1]}"]
}
