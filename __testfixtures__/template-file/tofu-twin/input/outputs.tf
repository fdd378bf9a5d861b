output "tool" {
  value = data.template_file.tool.rendered
}
