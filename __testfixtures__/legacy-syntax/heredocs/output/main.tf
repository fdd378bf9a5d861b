variable "banner" {
  type = string

  default = <<EOT
  $$${name} pays $$
${"  "~}
  EOT
}

locals {
  script = <<EOT
  echo $HOME
    EOT
}

output "texts" {
  value = "${var.banner}|${local.script}"
}
