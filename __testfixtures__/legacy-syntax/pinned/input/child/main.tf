output "names" {
  value = "${list("db")}"
}
