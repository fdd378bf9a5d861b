tags {
  Team = "web"
}
