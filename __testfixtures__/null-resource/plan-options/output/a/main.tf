resource "null_resource" "job" {}
