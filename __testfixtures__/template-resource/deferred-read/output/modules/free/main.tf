locals {
  motd = "text"
}

removed {
  from = template_file.motd

  lifecycle {
    destroy = false
  }
}
