"motd" = "Hello ${user}, $${x}"

sizes {
  m4.large = "2"
}
