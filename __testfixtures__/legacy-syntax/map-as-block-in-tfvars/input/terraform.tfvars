tags {
  Team = "web"
  Tier = "app"
}
