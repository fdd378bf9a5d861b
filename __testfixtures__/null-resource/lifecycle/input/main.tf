variable "host" {
  type    = string
  default = "a"
}

variable "since" {
  type    = string
  default = "2020"
}

# Tells the registry of the host.
resource "null_resource" "register" {
  triggers = {
    host  = var.host
    since = var.since
  }

  provisioner "local-exec" {
    command = "echo register ${self.triggers.host} >> log"
  }

  provisioner "local-exec" {
    when        = destroy
    command     = "echo deregister ${self.triggers["host"]} $since >> log"
    environment = self.triggers
  }

  lifecycle {
    ignore_changes = [triggers["since"]]
  }
}

resource "null_resource" "announce" {
  provisioner "local-exec" {
    command = "echo announce >> log # ${null_resource.announce.id}"
  }

  lifecycle {
    replace_triggered_by = [null_resource.register.triggers["host"]]
  }
}

resource "terraform_data" "session" {
  lifecycle {
    replace_triggered_by = [null_resource.register.triggers, null_resource.announce]
  }

  depends_on = [null_resource.register]
}
