# The public zone. It cannot count its records, so record_count has to be updated by hand.
module "public" {
  source = "./zone"

  # Records for the web site.
  # Keep record_count in sync with this list.
  record_count = 2
  records = [
    "www", # the main site; bump record_count with each new one
    "cdn", /* update record_count */
  ]
}

locals {
  private_count = 1

  # When you add a name here, raise private_count.
  private = ["db"]
}

module "private" {
  source = "./zone"

  // Internal names
  // (keep record_count in step)
  records      = local.private
  record_count = local.private_count
}
