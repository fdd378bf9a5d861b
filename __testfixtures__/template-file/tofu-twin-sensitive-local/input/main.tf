data "template_file" "motd" {
  template = "$${word}!"
  vars     = { word = local.word }
}

output "motd" {
  value = data.template_file.motd.rendered
}
