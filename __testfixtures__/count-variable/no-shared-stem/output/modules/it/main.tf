variable "hostnames" {
  type = list(string)
}

resource "terraform_data" "record" {
  count = length(var.hostnames)

  input = element(var.hostnames, count.index)
}
