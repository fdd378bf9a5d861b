data "demo_account" "this" {
  /*
  plan {}
  */
}

data "demo_team" "this" {
  plan {}
}
