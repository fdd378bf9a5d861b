output "unread" {
  value = data.template_file.unread.rendered
