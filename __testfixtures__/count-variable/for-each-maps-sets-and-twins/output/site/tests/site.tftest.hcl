run "one_of_each" {
  variables {
    tags       = { a = "b" }
    public_ips = ["10.0.0.1"]
    hostnames  = ["web"]
    users      = ["zoe"]
  }
}
