output "text" {
  value = local.text_rendered
}
