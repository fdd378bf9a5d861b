output "text" {
  value = data.template_file.text.rendered
}
