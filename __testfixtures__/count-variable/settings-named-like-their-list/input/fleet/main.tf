variable "num_instances" {}

variable "instance_names" {}

variable "zone_count" {
  description = "How many of the zones to spread over."
}

variable "zones" {}

variable "mirror_count" {}

variable "mirrors" {}

variable "volume_count" {}

variable "volume_names" {
  default = ["xvdb", "xvdc", "xvdd", "xvde"]
}

resource "terraform_data" "instance" {
  count = length(var.instance_names) > 0 ? length(var.instance_names) : var.num_instances
}

resource "terraform_data" "subnet" {
  count = var.zone_count
  input = var.zones[count.index]
}

resource "terraform_data" "mirror" {
  count = min(var.mirror_count, length(var.mirrors))
}

resource "terraform_data" "volume" {
  count = var.volume_count
  input = var.volume_names[count.index]
}
