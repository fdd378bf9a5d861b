resource "acme_thing" "old_but_fine" {
  name  = "${var.name}"
  names = ["${var.name}"]

  labels {
    team = "shop"
  }
}
