variable "ipv6_address_count" {
  default = 0
}

variable "ipv6_addresses" {
  default = []
}

variable "volume_count" {
  default = 0
}

variable "volume_names" {
  default = ["xvdb", "xvdc", "xvdd"]
}

variable "num_instances" {
  default = 1
}

variable "static_ips" {
  default = []
}

resource "terraform_data" "instance" {
  count = length(var.static_ips) == 0 ? var.num_instances : length(var.static_ips)

  input = [var.ipv6_address_count, var.ipv6_addresses]
}

resource "terraform_data" "volume" {
  count = var.volume_count

  input = var.volume_names[count.index]
}
