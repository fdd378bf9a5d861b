locals {
  overridden_values = [for i in range(2) : {
    # One for each zone.
    name = "zone ${i}"
  }]

  overridden = [for i in range(2) : "one ${local.overridden_values[i].name}"]
}
