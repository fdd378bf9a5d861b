# Copyright 2020 Example Ltd
locals {
  first = "first"

  # Waits for a later round.
  second = local.first

  /*
   * With no gap above.
   */
  third = "third"

  # Written by hand.
  region = "eu"
  az     = "a"
}

output "region" {
  value = local.region
}

locals {
  # About the fourth.
  fourth = "fourth"

  fifth = "fifth"
}

##########
# Section
##########
locals {
  sixth = "sixth"
}

# tfshift-ignore
locals {
  kept = true
}

locals {
  seventh = "seventh"

  short = 1
}

output "all" {
  value = [
    local.second,
    local.third,
    local.fourth,
    local.fifth,
    local.sixth,
    local.seventh,
  ]
}
