module "it" {
  source = "./modules/it"

  unique_count = 2
  uniques      = ["a", "a"]

  compacted_count = 2
  compacteds      = compact(["a", ""])

  word_count = 1
  words      = "abc"
}
