locals {
  records = ["b", "a"]
}

action "local_command" "notify" {
  count = length(local.records)

  config {
    command   = "echo"
    arguments = [local.records[count.index]]
  }
}

ephemeral "random_password" "token" {
  count = length(local.records)

  length = 8 + length(local.records[count.index])
}

resource "terraform_data" "record" {
  count = length(local.records)

  triggers_replace = local.records[count.index]

  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.notify[count.index]]
    }
  }
}
