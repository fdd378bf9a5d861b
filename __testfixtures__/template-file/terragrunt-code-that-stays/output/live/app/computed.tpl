output "computed" {
  value = data.template_file.computed.rendered
}
