# Boots a node.
locals {
  # trailing the header
  # Which script.
  // trailing the template
  /* The values. */
  # At the end.
  boot = templatefile("${path.module}/boot.tpl", {
    # The first.
    name = "a"  # short
    port = "80" # compared
  })
}

output "boot" {
  value = local.boot # kept
}
