variable "twin_count" {
  type = number
}

variable "twins" {
  type = list(string)
}

resource "terraform_data" "twin" {
  count = var.twin_count

  input = var.twins[count.index]
}

variable "hole_count" {
  type = number
}

variable "holes" {
  type = list(string)
}

resource "terraform_data" "hole" {
  count = var.hole_count

  input = var.holes[count.index]
}

variable "secret_count" {
  type = number
}

variable "secrets" {
  type = list(string)
}

resource "terraform_data" "secret" {
  count = var.secret_count

  input = var.secrets[count.index]
}

variable "late_count" {
  type = number
}

variable "lates" {
  type = list(string)
}

resource "terraform_data" "late" {
  count = var.late_count

  input = var.lates[count.index]
}

variable "place_count" {
  type = number
}

variable "places" {
  type = list(string)
}

resource "terraform_data" "place" {
  count = var.place_count

  input = var.places[count.index]
}
