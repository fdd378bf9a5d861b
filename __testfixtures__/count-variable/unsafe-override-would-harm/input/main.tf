variable "token_count" {
  type = number
}

variable "tokens" {
  type      = list(string)
  sensitive = true
}

variable "host_count" {
  type = number

  validation {
    condition     = var.host_count != null && var.host_count < 5
    error_message = "Not ${var.host_count} hosts."
  }
}

variable "hosts" {
  type = list(string)
}

resource "terraform_data" "token" {
  count = var.token_count
  input = "${count.index} of ${var.token_count}"
}

resource "terraform_data" "host" {
  count = var.host_count
}
