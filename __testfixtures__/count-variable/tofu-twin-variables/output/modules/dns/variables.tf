variable "records" {
  type = list(string)

  validation {
    condition     = length(var.records) < 5
    error_message = "Too many."
  }
}
