variable "records" {
  type = list(string)

  validation {
    condition     = length(var.records) < 9
    error_message = "Too many."
  }
}
