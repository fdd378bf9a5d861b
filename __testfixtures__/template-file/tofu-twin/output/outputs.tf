output "tool" {
  value = local.tool
}
