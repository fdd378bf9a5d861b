terraform {
  source = "git::https://example.org/infra.git//modules/users?ref=v1"
}

inputs = {
  users = ["bo"]
}
