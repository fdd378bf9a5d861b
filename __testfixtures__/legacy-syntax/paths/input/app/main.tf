resource "null_resource" "build" {
  triggers = {
    script = "${path.module}/build.sh"
  }

  provisioner "local-exec" {
    command = "${path.module}/build.sh"
  }

  provisioner "local-exec" {
    command = "cd /tmp && ${path.module}/build.sh"
  }
}
