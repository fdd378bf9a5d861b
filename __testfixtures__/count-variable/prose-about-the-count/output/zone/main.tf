# Makes length(records) records.

variable "records" {
  description = "Names to create."
  type        = list(string)

  validation {
    condition     = length(var.records) <= 10
    error_message = "Give a length(records) of ten at most, not ${length(var.records)}."
  }
}

variable "ttls" {
  description = <<-EOT
    Lifetimes, one for each of the length(records) records.
  EOT
  default     = []
}

variable "weights" {
  default = []
}

resource "terraform_data" "record" {
  # One for each name.
  count = length(var.records)

  input = var.records[count.index]
}
