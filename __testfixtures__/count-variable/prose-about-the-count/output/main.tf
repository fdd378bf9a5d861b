# The public zone.
module "public" {
  source = "./zone"

  # Records for the web site.
  records = [
    "www", # the main site
    "cdn",
  ]
}

locals {
  private = ["db"]
}

module "private" {
  source = "./zone"

  // Internal names
  records = local.private
}
