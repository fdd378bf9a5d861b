package main

const config = `
data "demo_account" %q {
  dynamic "owner" {
    for_each = [1]
    content {}
  }
}
`
