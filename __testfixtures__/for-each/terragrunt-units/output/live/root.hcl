inputs = {
  users = ["ines", "bo"]
}
