resource "template_file" "provisioned" {
  template = "text"

  provisioner "local-exec" {
    command = "echo ${self.rendered}"
  }
}

resource "template_file" "ignoring" {
  template = "text"

  lifecycle {
    ignore_changes = [template]
  }
}

resource "template_file" "guarded" {
  template = "text"

  lifecycle {
    prevent_destroy = true
  }
}

resource "template_file" "triggered" {
  template = "text"

  lifecycle {
    replace_triggered_by = [terraform_data.server]
  }
}

resource "template_file" "trigger" {
  template = "text"
}

resource "terraform_data" "server" {
  lifecycle {
    replace_triggered_by = [template_file.trigger.id]
  }
}

resource "template_file" "imported" {
  template = "text"
}

import {
  to = template_file.imported
  id = "a"
}
