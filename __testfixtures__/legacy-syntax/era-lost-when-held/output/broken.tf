output "half" {
  value = "${3 / 2}"
