# Copyright 2020 Example Ltd
data "template_file" "first" {
  template = "first"
}

# Waits for a later round.
data "template_file" "second" {
  vars     = { x = data.template_file.first.rendered }
  template = "$${x}"
}
/*
 * With no gap above.
 */
data "template_file" "third" {
  template = "third"
}


# Written by hand.
locals {

  region = "eu"
  az     = "a"
}

output "region" {
  value = local.region
}

# About the fourth.
data "template_file" "fourth" {
  template = "fourth"
}

data "template_file" "fifth" {
  template = "fifth"
}

##########
# Section
##########
data "template_file" "sixth" {
  template = "sixth"
}

# tfshift-ignore
locals {
  kept = true
}

data "template_file" "seventh" {
  template = "seventh"
}

locals { short = 1 }

output "all" {
  value = [
    data.template_file.second.rendered,
    data.template_file.third.rendered,
    data.template_file.fourth.rendered,
    data.template_file.fifth.rendered,
    data.template_file.sixth.rendered,
    data.template_file.seventh.rendered,
  ]
}
