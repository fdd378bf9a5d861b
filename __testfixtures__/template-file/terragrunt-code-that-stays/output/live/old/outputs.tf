output "pinned" {
  value = data.template_file.pinned.rendered
}
