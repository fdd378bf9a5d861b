variable "computed_count" {
  type = number
}

variable "computeds" {
  type = list(string)
}

resource "terraform_data" "computed" {
  count = var.computed_count

  input = var.computeds[count.index]
}

variable "compacted_count" {
  type = number
}

variable "compacteds" {
  type = list(string)
}

resource "terraform_data" "compacted" {
  count = var.compacted_count

  input = var.compacteds[count.index]
}

variable "tried_count" {
  type = number
}

variable "trieds" {
  type = list(string)
}

resource "terraform_data" "tried" {
  count = var.tried_count

  input = var.trieds[count.index]
}

variable "filtered_count" {
  type = number
}

variable "filtereds" {
  type = list(string)
}

resource "terraform_data" "filtered" {
  count = var.filtered_count

  input = var.filtereds[count.index]
}

variable "chosen_count" {
  type = number
}

variable "chosens" {
  type = list(string)
}

resource "terraform_data" "chosen" {
  count = var.chosen_count

  input = var.chosens[count.index]
}

variable "found_count" {
  type = number
}

variable "founds" {
  type = list(string)
}

resource "terraform_data" "found" {
  count = var.found_count

  input = var.founds[count.index]
}

variable "remote_count" {
  type = number
}

variable "remotes" {
  type = list(string)
}

resource "terraform_data" "remote" {
  count = var.remote_count

  input = var.remotes[count.index]
}
