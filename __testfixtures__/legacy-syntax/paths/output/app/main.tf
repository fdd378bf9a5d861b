resource "null_resource" "build" {
  # tfshift-todo: changed-meaning: To 0.11 `path.module` was an absolute path under .terraform: check `"${path.module}/build.sh"`.
  triggers = {
    script = "${path.module}/build.sh"
  }

  provisioner "local-exec" {
    command = "${path.module}/build.sh"
  }

  provisioner "local-exec" {
    command = "cd /tmp && ${abspath(path.module)}/build.sh"
  }
}
