variable "n" {
  type = number

  validation {
    condition     = var.n >= 0
    error_message = "Not negative."
  }

  # The quorum needs it.
  validation {
    condition     = var.n < 8
    error_message = "${var.n} hosts are too many."
  }
}

variable "hosts" {
  type = list(string)
}

resource "terraform_data" "host" {
  count = var.n

  input = var.hosts[count.index]

  lifecycle {
    precondition {
      condition     = length(var.hosts) == var.n
      error_message = "Out of step."
    }
  }
}

check "in_step" {
  assert {
    condition     = var.n == length(var.hosts)
    error_message = "Out of step."
  }
}

check "enough" {
  assert {
    condition     = var.n == length(var.hosts) && var.n > 1
    error_message = "Two at least."
  }
}
