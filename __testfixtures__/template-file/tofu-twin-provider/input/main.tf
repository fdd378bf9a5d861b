data "template_cloudinit_config" "init" {
  part {
    content = "a"
  }
}

output "init" {
  value = data.template_cloudinit_config.init.rendered
}
