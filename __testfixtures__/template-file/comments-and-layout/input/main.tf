# Boots a node.
data "template_file" "boot" { # trailing the header
  # Which script.
  template = file("${path.module}/boot.tpl") // trailing the template

  /* The values. */
  vars = {
    # The first.
    name = "a" # short
    port = 80  # compared
  }
  # At the end.
}

output "boot" {
  value = data.template_file.boot.rendered # kept
}
