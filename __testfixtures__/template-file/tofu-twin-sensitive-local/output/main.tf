locals {
  motd = nonsensitive("${local.word}!")
}

output "motd" {
  value = local.motd
}
