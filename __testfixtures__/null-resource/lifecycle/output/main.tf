variable "host" {
  type    = string
  default = "a"
}

variable "since" {
  type    = string
  default = "2020"
}

# Tells the registry of the host.
resource "terraform_data" "register" {
  triggers_replace = {
    host  = var.host
    since = var.since
  }

  provisioner "local-exec" {
    command = "echo register ${self.triggers_replace.host} >> log"
  }

  provisioner "local-exec" {
    when        = destroy
    command     = "echo deregister ${self.triggers_replace["host"]} $since >> log"
    environment = self.triggers_replace
  }

  lifecycle {
    ignore_changes = [triggers_replace.since]
  }
}

moved {
  from = null_resource.register
  to   = terraform_data.register
}

resource "terraform_data" "announce" {
  provisioner "local-exec" {
    command = "echo announce >> log # ${terraform_data.announce.id}"
  }

  lifecycle {
    replace_triggered_by = [terraform_data.register.triggers_replace.host]
  }
}

moved {
  from = null_resource.announce
  to   = terraform_data.announce
}

resource "terraform_data" "session" {
  lifecycle {
    replace_triggered_by = [terraform_data.register.triggers_replace, terraform_data.announce]
  }

  depends_on = [terraform_data.register]
}
