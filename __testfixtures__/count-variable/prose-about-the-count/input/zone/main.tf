# Makes record_count records.

# record_count is a workaround for Terraform 0.11, where a count
# cannot be computed. See https://github.com/hashicorp/terraform/issues/10857

variable "record_count" {
  type = number

  validation {
    condition     = var.record_count >= 0 && var.record_count <= 10 && floor(var.record_count) == var.record_count
    error_message = "Give a record_count of ten at most, not ${var.record_count}."
  }
}

variable "records" {
  description = "Names to create (must match record_count)."
  type        = list(string)
}

variable "ttls" {
  description = <<-EOT
    Lifetimes, one for each of the record_count records.
    Remember to update record_count too.
  EOT
  default     = []
}

variable "weights" {
  description = "Keep in step with record_count."
  default     = []
}

resource "terraform_data" "record" {
  # One for each name. We can't use length() here.
  count = var.record_count

  input = var.records[count.index]
}
