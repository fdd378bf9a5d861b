variable "unique_count" {
  type = number
}

variable "uniques" {
  type = set(string)
}

resource "terraform_data" "unique" {
  count = var.unique_count

  input = count.index
}

variable "single_count" {
  type = number
}

variable "singles" {
  type = set(string)
}

resource "terraform_data" "single" {
  count = var.single_count

  input = count.index
}

variable "splatted_count" {
  type = number
}

variable "splatteds" {
  type = list(string)
}

resource "terraform_data" "splatted" {
  count = var.splatted_count

  input = var.splatteds[count.index]
}

variable "sorted_count" {
  type = number
}

variable "sorteds" {
  type = list(string)
}

resource "terraform_data" "sorted" {
  count = var.sorted_count

  input = var.sorteds[count.index]
}

variable "merged_count" {
  type = number
}

variable "mergeds" {
  type = list(string)
}

resource "terraform_data" "merged" {
  count = var.merged_count

  input = var.mergeds[count.index]
}
