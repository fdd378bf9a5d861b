locals {
  hosts = ["b", "a"]
  sizes = ["20G", "20G"]
  users = ["y", "x"]
}

resource "terraform_data" "host" {
  count = length(local.hosts)

  triggers_replace = local.hosts[count.index]
}

resource "terraform_data" "disk" {
  count = length(local.sizes)

  triggers_replace = [local.sizes[count.index], terraform_data.host[count.index].id]
}

resource "terraform_data" "user" {
  count = length(local.users)

  triggers_replace = local.users[count.index]
}

resource "terraform_data" "home" {
  count = length(local.users)

  triggers_replace = "home"

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${count.index}"
  }
}
