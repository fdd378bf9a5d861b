output "text" {
  value = "only"
}
