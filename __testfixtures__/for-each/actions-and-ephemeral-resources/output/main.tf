locals {
  records = ["b", "a"]
}

action "local_command" "notify" {
  for_each = toset(local.records)

  config {
    command   = "echo"
    arguments = [each.value]
  }
}

ephemeral "random_password" "token" {
  for_each = toset(local.records)

  length = 8 + length(each.value)
}

resource "terraform_data" "record" {
  for_each = toset(local.records)

  triggers_replace = each.value

  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.notify[each.key]]
    }
  }
}

moved {
  from = terraform_data.record[0]
  to   = terraform_data.record["b"]
}

moved {
  from = terraform_data.record[1]
  to   = terraform_data.record["a"]
}
