locals {
  motd = nonsensitive(sensitive("${local.word}!"))
}

output "motd" {
  value = local.motd
}
