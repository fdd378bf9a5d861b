variable "number_of_records" {
  type = number

  validation {
    condition     = var.number_of_records < 5
    error_message = "Too many."
  }
}

variable "records" {
  type = list(string)
}
