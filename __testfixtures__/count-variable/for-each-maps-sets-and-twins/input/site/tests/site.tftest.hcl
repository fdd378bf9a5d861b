run "one_of_each" {
  variables {
    tag_count  = 1
    tags       = { a = "b" }
    node_count = 1
    public_ips = ["10.0.0.1"]
    hostnames  = ["web"]
    num_users  = 1
    users      = ["zoe"]
  }
}
