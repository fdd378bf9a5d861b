output "motd" {
  value = data.template_file.motd.rendered
}
