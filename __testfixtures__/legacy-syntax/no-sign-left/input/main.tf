output "pid" {
  value = "echo $$$$"
}
