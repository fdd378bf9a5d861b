module "it" {
  source = "./it"

  cidrs = ["a", "b"]
}
