data "template_file" "overridden" {
  count = 2

  vars = {
    # One for each zone.
    name = "zone ${count.index}"
  }
}
