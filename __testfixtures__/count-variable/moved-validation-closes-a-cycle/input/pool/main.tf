variable "host_count" {
  validation {
    condition     = var.host_count < length(var.spares)
    error_message = "There have to be more spares."
  }
}

variable "hosts" {}

variable "spares" {
  validation {
    condition     = !contains(var.spares, var.hosts[0])
    error_message = "The first host is no spare."
  }
}

resource "terraform_data" "host" {
  count = var.host_count
}
