variable "secret" {
  default   = true
  sensitive = true
}

data "local_file" "names" {
  filename = "names.txt"
}

locals {
  hashed  = [sha1("a"), sha1("b")]
  thirds  = ["n${1 / 3}"]
  hidden  = sensitive(["a", "b"])
  guarded = ["a", "b"]
  holed   = ["a", null]
  logins  = [{ password = "a" }, { password = "b" }]
  staged  = { live = ["a", "b"], test = ["b"] }[terraform.workspace]
  read    = split(",", data.local_file.names.content)
}

resource "terraform_data" "hashed" {
  count = length(local.hashed)

  triggers_replace = local.hashed[count.index]
}

resource "terraform_data" "thirds" {
  count = length(local.thirds)

  triggers_replace = local.thirds[count.index]
}

resource "terraform_data" "hidden" {
  count = length(local.hidden)

  triggers_replace = local.hidden[count.index]
}

resource "terraform_data" "holed" {
  count = length(local.holed)

  triggers_replace = local.holed[count.index]
}

resource "terraform_data" "logins" {
  count = length(local.logins)

  triggers_replace = local.logins[count.index]
}

resource "terraform_data" "staged" {
  count = length(local.staged)

  triggers_replace = local.staged[count.index]
}

resource "terraform_data" "read" {
  count = length(local.read)

  triggers_replace = local.read[count.index]
}

resource "terraform_data" "guarded" {
  count = var.secret ? length(local.guarded) : 0

  triggers_replace = local.guarded[count.index]
}
