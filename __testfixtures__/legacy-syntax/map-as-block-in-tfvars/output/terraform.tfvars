tags = {
  Team   = "web"
  Tier   = "app"
  Backup = true
}
