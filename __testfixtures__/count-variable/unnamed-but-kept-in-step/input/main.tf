module "a" {
  source = "./it"

  node_count = 2
  macs       = ["a", "b"]
}

module "b" {
  source = "./it"

  node_count = 1
  macs       = ["c"]
}
