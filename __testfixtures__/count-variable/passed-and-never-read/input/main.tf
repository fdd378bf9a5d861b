module "it" {
  source = "./it"

  cidrs       = ["a", "b"]
  cidrs_count = 1
}
