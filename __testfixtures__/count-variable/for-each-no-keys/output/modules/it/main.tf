variable "twins" {
  type = list(string)
}

resource "terraform_data" "twin" {
  count = length(var.twins)

  input = var.twins[count.index]
}

variable "holes" {
  type = list(string)
}

resource "terraform_data" "hole" {
  count = length(var.holes)

  input = var.holes[count.index]
}

variable "secrets" {
  type = list(string)
}

resource "terraform_data" "secret" {
  count = length(var.secrets)

  input = var.secrets[count.index]
}

variable "lates" {
  type = list(string)
}

resource "terraform_data" "late" {
  count = length(var.lates)

  input = var.lates[count.index]
}

variable "places" {
  type = list(string)
}

resource "terraform_data" "place" {
  count = length(var.places)

  input = var.places[count.index]
}
