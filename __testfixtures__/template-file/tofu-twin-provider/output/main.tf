data "cloudinit_config" "init" {
  part {
    content = "a"
  }
}

output "init" {
  value = data.cloudinit_config.init.rendered
}
