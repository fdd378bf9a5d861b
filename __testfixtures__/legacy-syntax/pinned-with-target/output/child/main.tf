output "names" {
  value = "${tolist(["db"])}"
}
