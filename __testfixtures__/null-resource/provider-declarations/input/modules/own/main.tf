provider "null" {}

resource "null_resource" "own" {}
