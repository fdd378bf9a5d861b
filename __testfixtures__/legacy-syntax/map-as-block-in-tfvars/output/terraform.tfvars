tags = {
  Team   = "web"
  Backup = true
}
