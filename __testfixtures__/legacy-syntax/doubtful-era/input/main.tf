variable "replicas" {
  type    = "string"
  default = "3"
}

variable "tags" {
  type    = "map"
  default = { Team = "web" }
}

output "quorum" {
  value = "${var.replicas / 2 + 1}"
}
