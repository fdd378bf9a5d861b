module "outer" {
  source = "./modules/outer"

  peers = ["a", "b"]
}
