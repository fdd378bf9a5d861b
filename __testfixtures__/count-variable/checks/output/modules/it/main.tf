variable "hosts" {
  type = list(string)

  # The quorum needs it.
  validation {
    condition     = length(var.hosts) < 8
    error_message = "${length(var.hosts)} hosts are too many."
  }
}

resource "terraform_data" "host" {
  count = length(var.hosts)

  input = var.hosts[count.index]
}

check "enough" {
  assert {
    condition     = length(var.hosts) > 1
    error_message = "Two at least."
  }
}
