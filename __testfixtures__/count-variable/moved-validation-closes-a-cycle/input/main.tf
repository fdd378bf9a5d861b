module "pool" {
  source = "./pool"

  host_count = 1
  hosts      = ["a"]
  spares     = ["b", "c"]
}
